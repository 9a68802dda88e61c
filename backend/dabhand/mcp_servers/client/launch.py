"""What a stdio server is started with: its own variables, and nothing of Dabhand's."""

import os
import re
import shutil
from dataclasses import dataclass, field
from pathlib import Path

from dabhand.errors import BadInput
from dabhand.mcp_servers.entry import Entry

_USUAL_FOLDERS = ["/usr/local/bin", "/usr/bin", "/bin"]
_INTERPRETER = re.compile(rb"#!\s*\S*/env\s+(?:-\S+\s+)*([\w.-]+)")


@dataclass(frozen=True)
class Launch:
    words: list[str]
    folder: Path
    env: dict[str, str] = field(repr=False)


def prepare(entry: Entry, variables: dict[str, str], home: Path) -> Launch:
    home.mkdir(mode=0o700, parents=True, exist_ok=True)
    folder = home / os.path.expanduser(entry.cwd or "")  # noqa: PTH111  Path's can raise.
    if not folder.is_dir():
        raise BadInput(f"Its working folder {folder} does not exist. Mend `cwd`.")
    command, *arguments = entry.words
    place = folder / os.path.expanduser(command) if "/" in command else command  # noqa: PTH111
    if not (found := shutil.which(place, path=variables.get("PATH"))):
        raise BadInput(
            f"The program {command} was not found, or cannot be run. "
            "Install it, or give its full path."
        )
    program = Path(found).absolute()
    env = {"PATH": _search_path(program), "HOME": str(home), **variables}
    return Launch([str(program), *arguments], folder, env)


def _search_path(program: Path) -> str:
    """Enough to find the program's neighbours, and the interpreter that its first line names."""
    folders = [str(program.parent)]
    if os.access(program, os.R_OK):
        with program.open("rb") as file:
            named = _INTERPRETER.match(file.read(200))
        if named and (interpreter := shutil.which(named[1].decode())):
            folders.append(str(Path(interpreter).absolute().parent))
    return os.pathsep.join(dict.fromkeys([*folders, *_USUAL_FOLDERS]))
