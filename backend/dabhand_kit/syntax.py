"""The job that finds the first syntax error in each of a skill's scripts. None of them is run."""

import json
import re
import shutil
import subprocess
import warnings
from pathlib import Path

Fault = tuple[int, str]
"""A line and a message."""

_SECONDS = 10


def check_scripts() -> None:
    """Standard input names each file's runtime. A line is printed for each file at fault."""
    for file, runtime in json.loads(input()).items():
        if fault := fault_in(Path(file), runtime):
            print(json.dumps([file, *fault]), flush=True)


def fault_in(file: Path, runtime: str) -> Fault | None:
    return {"python": _python, "shell": _shell, "node": _node, "wasm": _wasm}[runtime](file)


def _python(file: Path) -> Fault | None:
    try:
        with warnings.catch_warnings(action="ignore"):
            compile(file.read_bytes(), file.name, "exec", dont_inherit=True)
    except SyntaxError as error:
        return error.lineno or 1, error.msg
    except (ValueError, RecursionError, MemoryError) as error:
        return 1, str(error) or "it is nested too deeply"
    return None


def _shell(file: Path) -> Fault | None:
    plain = file.read_bytes().replace(b"\r\n", b"\n")
    # A script may turn extglob on as it runs, and it is not run here.
    found = re.search(r"line (\d+): (?!warning)(.*)", _complaint("bash -O extglob -n", plain))
    return (int(found[1]), found[2]) if found else None


def _node(file: Path) -> Fault | None:
    """A `.js` file may be either kind of module, so the reading that gets further counts."""
    kinds = {".mjs": ["module"], ".cjs": ["commonjs"]}.get(file.suffix, ["commonjs", "module"])
    faults = []
    for kind in kinds:
        said = _complaint(f"node --input-type={kind} --check", file.read_bytes())
        if not (error := re.search(r"^SyntaxError: (.*)", said, re.MULTILINE)):
            return None
        line = re.search(r"^\[stdin\]:(\d+)", said, re.MULTILINE)
        faults.append((int(line[1]) if line else 1, error[1]))
    return max(reversed(faults), key=lambda fault: fault[0])


def _wasm(file: Path) -> Fault | None:
    try:
        import wasmtime
    except ImportError:
        return None
    content = file.read_bytes()
    try:
        is_binary = content.startswith(b"\0asm")
        wasmtime.Module.validate(
            wasmtime.Engine(), content if is_binary else wasmtime.wat2wasm(content)
        )
    except wasmtime.WasmtimeError as error:
        line = re.search(r"--> \S*?:(\d+):\d+", str(error))
        return int(line[1]) if line else 1, str(error).strip().partition("\n")[0]
    return None


def _complaint(command: str, source: bytes) -> str:
    """Nothing, in an image that lacks the program."""
    words = command.split()
    if not shutil.which(words[0]):
        return ""
    ran = subprocess.run(words, input=source, capture_output=True, timeout=_SECONDS, check=False)
    return ran.stderr.decode(errors="replace") if ran.returncode else ""
