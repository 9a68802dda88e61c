"""`PYTHONSAFEPATH` hides a script's own folder too. This gives it back, if it is a skill's."""

import sys
from pathlib import Path

_script = Path(sys.argv[0])
_folder = _script.resolve().parent if _script.is_file() else Path.cwd()
if _folder.is_relative_to("/skills"):
    sys.path.insert(0, str(_folder))
