"""Starting the watchers, in the script's process and in any Python that it starts."""

import atexit
import builtins
import os
import re
import runpy
import sys
import threading
import time
import traceback
from pathlib import Path

from dabhand_kit.trial.python import answers, arguments, audit, modules, variables
from dabhand_kit.trial.stand_ins import ANSWERING, STAND_IN

_RELATIVE_IMPORT = re.compile(rb"^from \.", re.MULTILINE)


def watch() -> None:
    sleep = time.sleep
    # A script that waits before it tries again would use up its time.
    time.sleep = lambda seconds, /: sleep(min(float(seconds), 0.01))
    builtins.input = lambda prompt="", /: "y" if "y/n" in str(prompt).lower() else STAND_IN
    if ANSWERING in os.environ:
        answers.make_up()
    variables.watch()
    modules.stand_in_for_missing()
    audit.watch()


def run_watched(script: Path, words: list[str], subcommand: int) -> int:
    """As `python` would, but in this process, which has the usual libraries imported already."""
    is_a_module = _RELATIVE_IMPORT.search(script.read_bytes())
    sys.argv = [str(script), *words]
    sys.path.insert(0, str(script.parent))
    arguments.guess_when_wrong(subcommand)
    watch()
    try:
        if is_a_module:
            parts = script.relative_to(os.environ["SKILL_DIR"]).with_suffix("").parts
            runpy.run_module(".".join(parts), run_name="__main__", alter_sys=True)
        else:
            runpy.run_path(str(script), run_name="__main__")
    except SystemExit as stop:
        if isinstance(stop.code, str):
            print(stop.code, file=sys.stderr)
        return stop.code if isinstance(stop.code, int) else int(stop.code is not None)
    except BaseException as error:
        print(*traceback.format_exception_only(error), file=sys.stderr)
        return 1
    finally:
        threading._shutdown()  # type: ignore[attr-defined]
        atexit._run_exitfuncs()
        sys.stdout.flush()
    return 0
