"""Calls that read, write and name files."""

import re

from dabhand_kit.scan.calls.call import Call, Meanings
from dabhand_kit.scan.effects import Effects
from dabhand_kit.scan.values import UNKNOWN, Value, joined, made_from, origins

_OPEN = "open()"


def _path_of(call: Call) -> Value:
    """A `Path` has it before the dot, and a module's function first in the brackets."""
    is_method = call.method and not re.match(
        r"(os|io|fs|fs-extra|Deno|Bun|\w+file|gzip|codecs)\.", call.name
    )
    return call.owner if is_method else call.given(0, "file", "path")


def _opened(call: Call, effects: Effects) -> Value:
    path = _path_of(call)
    mode = call.given(int(path is not call.owner), "mode").text
    if "WriteStream" in call.name or re.fullmatch(r"[wax][bt+]*(:\w+)?", mode):
        effects.writes(path.text, UNKNOWN)
        return Value(UNKNOWN, _OPEN, (path,))
    return Value(effects.reads(path.text), _OPEN, (path,))


def _read(call: Call, effects: Effects) -> Value:
    return Value(effects.reads(_path_of(call).text))


def _loaded(call: Call, effects: Effects) -> Value | None:
    if not call.arguments or call.given(0).name == _OPEN or call.given(0).text.isdigit():
        return None
    return Value(effects.reads(call.given(0).text))


def _listed(call: Call, effects: Effects) -> Value:
    """Gives a path within the folder."""
    is_method = call.method in ("iterdir", "rglob") or call.name.count("glob") == 1
    parts = [call.owner, *call.arguments[:1]] if is_method else call.arguments[:1]
    path = joined((part.text for part in parts), "/")
    effects.reads(path)
    return Value(f"{path}/{UNKNOWN}")


def _written(call: Call, effects: Effects) -> Value:
    path = _path_of(call)
    effects.writes(path.text, call.given(int(path is not call.owner)).text)
    return Value()


def _poured(call: Call, effects: Effects) -> Value | None:
    """Into something that is open already."""
    target, content = call.owner, call.given(0)
    if call.method == "pipe":
        target, content = content, target
    elif call.name.endswith(("dump", "copyfileobj")):
        target = call.given(1)
    if target.name == _OPEN and target.items:
        is_archive = call.method == "add" or "zipfile" in call.owner.text
        effects.writes(
            target.items[0].text, effects.reads(content.text) if is_archive else content.text
        )
    elif target.name == "connection()" and target.items:
        effects.connects(target.items[0].text, made_from([content]))
    elif call.method != "add":
        effects.shows(content.text)
    return None


def _archive(call: Call, effects: Effects) -> Value:
    return _opened(call, effects)._replace(text="zipfile")


def _copied(call: Call, effects: Effects) -> Value:
    source, target = call.given(0, "src").text, call.given(1, "dst").text
    if call.name.endswith("make_archive"):
        source, target = call.given(2, "root_dir").text, f"{source}.{target}"
    effects.writes(target, origins(effects.reads(source)) or UNKNOWN)
    return Value(target)


def _saved(call: Call, effects: Effects) -> Value:
    effects.uses_drive("write", call.given(0).text if call.arguments else call.owner.text)
    return Value(call.origins())


def _temporary(call: Call, effects: Effects) -> Value:
    path = Value(f"/tmp/temporary-{effects.line}")
    return Value(path.text, _OPEN, (path,), (("name", path),))


def _joined(call: Call, effects: Effects) -> Value:
    parts = [call.owner, *call.arguments] if call.method == "joinpath" else call.arguments
    return Value(joined((part.text for part in parts), "/"))


def _serialised(call: Call, effects: Effects) -> None:
    effects.shows(origins(call.given(0).text))


def _shown(call: Call, effects: Effects) -> Value:
    effects.shows(joined((argument.text for argument in call.arguments), " "))
    return Value()


MEANINGS: Meanings = {
    r"(.*\.)?open(Sync)?|.*\.create(Read|Write)Stream": _opened,
    r"zipfile\.ZipFile": _archive,
    r".*\.(read_text|read_bytes|readFile|readFileSync|readTextFile|readJson\w*)|Bun\.file": _read,
    r"sqlite3\.connect|configparser\.\S*\.read|pandas\.read_\w+|better-sqlite3": _loaded,
    r"os\.(listdir|scandir|walk)|.*\.(i?glob|rglob|iterdir|readdir|readdirSync)": _listed,
    r".*\.(write_text|write_bytes|(write|append)(Text)?File(Sync)?)": _written,
    r".*\.(write|writelines|pipe|add|dump|copyfileobj)": _poured,
    r"shutil\.(copy|copy2|copyfile|copytree|move|make_archive)|fs\.(copyFile|cp)(Sync)?": _copied,
    r".*\.(save|savefig|to_\w+|mkdir|mkdirSync|makedirs|remove|unlink)": _saved,
    r"tempfile\.(NamedTemporaryFile|mks?temp)": _temporary,
    r"(pathlib\.)?(Pure)?Path|(os\.)?path\.(join|resolve)|.*\.joinpath": _joined,
    r"json\.dumps|JSON\.stringify": _serialised,
    r"print|pprint\.pprint|console\.\w+|log(ging|ger)\b.*\.(debug|info|warning|error)": _shown,
}
