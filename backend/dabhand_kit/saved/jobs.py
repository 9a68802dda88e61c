"""The jobs that read the model's code when a chat is saved. None of it is run."""

import json
from dataclasses import asdict
from typing import Any

from dabhand_kit.job import INPUT, job
from dabhand_kit.saved import dating, overwriting, python, shell
from dabhand_kit.saved.given import PREFIX
from dabhand_kit.saved.typed import Known, Typed

_SHELL_OPENING = f"""\
# Each option becomes a variable. One that is repeated holds a line for each value.
for one in "$@"; do
  name="${{one%%=*}}" name="{PREFIX}${{name#--}}"
  export "$name=${{!name:+${{!name}}$'\\n'}}${{one#*=}}"
done
set --

"""
_PYTHON_OPENING = "\nGIVEN.take_options()\n\n"


@job
def overwritten() -> list[list[str]]:
    """For each piece of Python in a list."""
    return [overwriting.overwritten(code) for code in json.loads(INPUT.read_bytes())]


@job
def rewrite(
    language: str, known: dict[str, Any], is_script: bool, prints_are_read: bool
) -> dict[str, Any]:
    """A script takes the step's options. Other code is run by one that has."""
    code, typed = INPUT.read_text(encoding="utf-8"), Typed(Known(**known))
    try:
        if language == "python":
            opening = _PYTHON_OPENING * is_script
            code = python.rewritten(code, typed, opening=opening, prints_are_read=prints_are_read)
        else:
            code = _SHELL_OPENING * is_script + shell.rewritten(code, typed)
    except (SyntaxError, ValueError, RecursionError) as error:
        return {"fault": str(error)}
    return {"code": code, "found": asdict(typed.found)}


@job
def places_dated(name: str, month: str) -> list[str]:
    return dating.places_dated(INPUT.read_bytes(), name, month)
