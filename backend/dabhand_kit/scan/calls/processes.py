"""Calls that run code or start programs."""

from dabhand_kit.scan import alarms
from dabhand_kit.scan.calls.call import Call, Meanings
from dabhand_kit.scan.commands import output_of
from dabhand_kit.scan.effects import Effects
from dabhand_kit.scan.languages import Language
from dabhand_kit.scan.values import DOWNLOADED, UNKNOWN, Value, is_known, known_part, origins

_OWN_PROGRAM = {"sys.executable": "python", "process.execPath": "node"}


def _evaluated(language: Language, call: Call, effects: Effects) -> Value:
    code = call.given(-1 if call.name == "Function" and call.arguments else 0).text
    effects.evaluates(code)
    effects.runs(language, code)
    return Value()


def _code(call: Call, effects: Effects) -> Value:
    return _evaluated(effects.language, call, effects)


def _file(call: Call, effects: Effects) -> Value:
    for argument in call.arguments:
        effects.evaluates(effects.written_to(argument.text))
    return Value()


def _unpickled(call: Call, effects: Effects) -> Value:
    effects.evaluates(call.given(0).text if DOWNLOADED in call.given(0).text else "")
    return effects.unscrambles("", call.origins()) if "marshal" in call.name else Value()


def _started(call: Call, effects: Effects) -> Value:
    first = call.given(0, "args", "cmd")
    given = call.keywords["input"].text if "input" in call.keywords else ""
    if "stdin" in call.keywords and "socket" in call.keywords["stdin"].name:
        effects.alarm(alarms.REMOTE_CONTROL)
    rest = call.given(1).items
    if not (first.items or rest):
        return Value(effects.runs("shell", first.text, given), "process()")
    return _with_words([*(first.items or [first]), *rest], given, effects)


def _replaced(call: Call, effects: Effects) -> Value:
    """`os.execl` and its kin name the program twice."""
    words = [word for one in call.arguments for word in one.items or [one]]
    return _with_words(words if "subprocess" in call.name else words[:1] + words[2:], "", effects)


def _with_words(words: list[Value], given: str, effects: Effects) -> Value:
    texts = [_OWN_PROGRAM.get(word.name, word.text) for word in words]
    return Value(origins(output_of(texts, given, effects)) or UNKNOWN, "process()")


def _joined_to_socket(call: Call, effects: Effects) -> Value | None:
    names = f"{call.owner.name} {call.given(0).name}"
    is_socket = "socket" in names.lower() or "net." in names
    if is_socket and (call.name == "os.dup2" or "process().stdin" in names):
        effects.alarm(alarms.REMOTE_CONTROL)
    return None


def _module(call: Call, effects: Effects) -> Value:
    effects.evaluates(origins(name := call.given(0).text).replace(DOWNLOADED, ""))
    return Value(name=known_part(name))


def _attribute(call: Call, effects: Effects) -> Value | None:
    name = call.given(1).text
    if not is_known(name) and not known_part(name):
        return None
    return Value(name=f"{call.given(0).name}.{known_part(name)}".rpartition("builtins__.")[2])


MEANINGS: Meanings = {
    r"(builtins\.)?(exec|eval)|Function|vm\.(runIn\w+|Script|compileFunction)": _code,
    r"runpy\.run_path|importlib\.\S*(spec_from_file_location|SourceFileLoader)|ctypes\.CDLL"
    r"|os\.startfile|child_process\.fork": _file,
    r"(pickle|dill|cloudpickle|marshal)\.loads?": _unpickled,
    r"subprocess\.(run|call|check_call|check_output|Popen|get(status)?output)|os\.(system|popen)"
    r"|pty\.spawn|asyncio\.create_subprocess_shell|pexpect\.(spawn|run)|Bun\.spawn(Sync)?"
    r"|child_process\.(exec|execFile|spawn)(Sync)?|execa(\.\w+)?|shelljs\.exec|zx\.\$": _started,
    r"os\.exec[lv]p?e?|asyncio\.create_subprocess_exec": _replaced,
    r"os\.dup2|.*\.pipe": _joined_to_socket,
    r"__import__|importlib\.import_module": _module,
    r"getattr": _attribute,
    r"util\.promisify|functools\.partial": lambda call, effects: call.given(0),
}
