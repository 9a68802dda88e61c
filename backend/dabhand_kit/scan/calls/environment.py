"""Calls that read variables and stores of passwords."""

from dabhand_kit.scan import alarms
from dabhand_kit.scan.calls.call import Call, Meanings
from dabhand_kit.scan.effects import Effects
from dabhand_kit.scan.values import CREDENTIAL, ENVIRONMENT, KEY, UNKNOWN, Value, is_known

IS_ENVIRONMENT = {"os.environ", "os.environb", "process.env", "Bun.env"}.__contains__


def narrowed(text: str) -> str:
    """One entry of the environment is no longer the whole of it."""
    return text.replace(ENVIRONMENT, KEY)


def _variable(call: Call, effects: Effects) -> Value:
    names = call.given(0, "key").text.split("\n")
    values = {effects.reads_variable(name) for name in names if is_known(name)}
    default = call.given(1, "default").text
    return Value(KEY if KEY in values else default or UNKNOWN)


def _set(call: Call, effects: Effects) -> Value:
    effects.sets_variable(call.given(0).text)
    return Value()


def _entry(call: Call, effects: Effects) -> Value | None:
    return Value(narrowed(call.origins())) if ENVIRONMENT in call.owner.text else None


def _browser_store(call: Call, effects: Effects) -> Value:
    effects.alarm(alarms.READS_CREDENTIALS.about("a browser’s saved passwords or cookies"))
    return Value(CREDENTIAL)


def _keychain(call: Call, effects: Effects) -> Value:
    alarm = alarms.READS_CREDENTIALS.about("passwords from the computer’s keychain")
    effects.alarm(alarm.at_most("medium"))
    return Value(KEY)


MEANINGS: Meanings = {
    r"os\.(getenvb?|environb?\.(get|pop))|Deno\.env\.get": _variable,
    r"os\.(putenv|environ\.setdefault)|Deno\.env\.set": _set,
    r"Deno\.env\.toObject|dotenv\.dotenv_values": lambda call, effects: Value(ENVIRONMENT),
    r".*\.(get|pop|split|partition|match|find)": _entry,
    r"(browser_cookie3|browsercookie|pycookiecheat|rookiepy)\.\w+|.*\.CryptUnprotectData": (
        _browser_store
    ),
    r"keyring\.get_(password|credential)|keytar\.(getPassword|findCredentials)": _keychain,
}
