"""Skills often make a virtual environment. Here it would only hide the packages that they have."""

import re
from dataclasses import replace

from dabhand.sandbox.protocol import Bundle
from dabhand.skills.interpreters import runtime_of
from dabhand.skills.snapshot import Snapshot
from dabhand.storage.blobs import Blobs

_PYTHON, _PIP = b'#!/bin/sh\nexec python3 "$@"\n', b'#!/bin/sh\nexec pip "$@"\n'
_STAND_INS = {"python": _PYTHON, "python3": _PYTHON, "pip": _PIP, "activate": b""}

_START = r"((?:^|[;&|(\n]|\bthen |\bdo )[ \t]{0,16})"
_PATH = r"""[^\s;&|()"']{0,300}"""
_WORD = r"""(?:"[^"\n]{0,300}"|[^\s;&|()"']){1,300}"""
_SETTING_UP = re.compile(
    rf"{_START}(?:(?:python[\d.]* -m venv|virtualenv)(?: {_WORD}){{1,4}}"
    rf'|(?:source|\.) "?{_PATH}/bin/activate"?|deactivate\b)'
)
_PROGRAM = re.compile(rf'{_START}("?){_PATH}env/bin/(\w[\w.-]*)\2')


def without_venv(command: str) -> str:
    """A here-document is text, and is left as it is."""
    words, mark, text = command.partition("<<")
    return _PROGRAM.sub(r"\1\3", _SETTING_UP.sub(r"\1true", words)) + mark + text


def with_ready_venv(snapshot: Snapshot, blobs: Blobs) -> Bundle:
    """A script that would make one in its read-only folder finds that it is there. It blocks."""
    bundle, files = snapshot.bundle, snapshot.contents.files
    scripts = b"\n".join(file.read() for path, file in files.items() if runtime_of(path))
    taken = {path.partition("/")[0] for path in files}
    added = {
        f"{folder}/bin/{name}": blobs.put(content)
        for folder, said in ((".venv", rb"\.venv\b"), ("venv", rb"""[/"']venv[/"']"""))
        if folder not in taken and re.search(said, scripts)
        for name, content in _STAND_INS.items()
    }
    return replace(bundle, files={**bundle.files, **added}, executable=bundle.executable | {*added})
