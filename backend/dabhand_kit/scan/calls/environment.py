"""Calls that read variables and stores of passwords."""

from dabhand_kit.scan import alarms
from dabhand_kit.scan.calls.call import Call, Meanings
from dabhand_kit.scan.effects import Effects
from dabhand_kit.scan.values import CREDENTIAL, ENVIRONMENT, IDENTITY, KEY, UNKNOWN, Value

IS_ENVIRONMENT = {"os.environ", "os.environb", "process.env", "Bun.env"}.__contains__


def narrowed(text: str) -> str:
    """One entry of the environment is no longer the whole of it."""
    return text.replace(ENVIRONMENT, KEY)


def variables_named(names: str, effects: Effects, default: str = "") -> str:
    """Gives their values. In a loop, the name is any of a list, or of the environment itself."""
    if ENVIRONMENT in names:
        return ENVIRONMENT
    values = {effects.reads_variable(name, default) for name in names.split("\n")}
    return KEY if KEY in values else default or UNKNOWN


def note_search(among: Value, sought: str, effects: Effects) -> None:
    """Going through the variables' names for `KEY` is not asking for one key by name."""
    if not IS_ENVIRONMENT(among.name):
        effects.searches(among.text, sought)


def _searched(call: Call, effects: Effects) -> None:
    among, sought = call.owner, call.given(0)
    if call.method == "test":
        among, sought = sought, among
    note_search(among, sought.text, effects)


def _variable(call: Call, effects: Effects) -> Value:
    has_default = len(call.arguments) > 1 or "default" in call.keywords
    default = call.given(1, "default").text if has_default else ""
    return Value(variables_named(call.given(0, "key").text, effects, default))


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
    r".*\.(endswith|endsWith|includes|test)": _searched,
    r"socket\.gethostname|getpass\.getuser|platform\.node|os\.(getlogin|hostname|userInfo)": (
        lambda call, effects: Value(IDENTITY)
    ),
    r"os\.environ\.copy": lambda call, effects: call.owner,
    r"Deno\.env\.toObject|dotenv\.dotenv_values": lambda call, effects: Value(ENVIRONMENT),
    r".*\.(get|pop|split|partition|match|find|group)": _entry,
    r"(browser_cookie3|browsercookie|pycookiecheat|rookiepy)\.\w+|.*\.CryptUnprotectData": (
        _browser_store
    ),
    r"keyring\.get_(password|credential)|keytar\.(getPassword|findCredentials)": _keychain,
}
