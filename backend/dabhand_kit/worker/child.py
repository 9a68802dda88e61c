"""The forked process: it behaves as `python` would on the job."""

import atexit
import gc
import importlib
import io
import linecache
import os
import resource
import shutil
import signal
import sys
import threading
import traceback
import types
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import NoReturn

from dabhand_kit.worker import layer
from dabhand_kit.worker.channel import write_all
from dabhand_kit.worker.frames import Header, pack, unpack
from dabhand_kit.worker.limits import reserved_bytes
from dabhand_kit.worker.wasi import run_module

_CODE_NAME = "<code>"


def work(orders: int, stdout: int, stderr: int) -> int:
    """Get ready, wait for a job on the pipe `orders`, do it, and give its exit status."""
    _separate(stdout, stderr)
    reserved = reserved_bytes()
    job = job_from(orders)
    if job.get("has_layer"):
        os.environ.update(layer.environment())
        if job["kind"] in ("code", "script") and layer.PYTHON.exists():
            again = _file_of(pack(job))
            os.set_inheritable(again, True)
            os.execl(layer.PYTHON, layer.PYTHON, "-Pm", "dabhand_kit.worker.afresh", str(again))
    return perform(job, reserved)


def job_from(descriptor: int) -> Header:
    job, _ = unpack(partial(os.read, descriptor))
    os.close(descriptor)
    return job


def perform(job: Header, reserved: int) -> int:
    _settle_in(job, reserved)
    sys.modules["__main__"] = main = types.ModuleType("__main__")
    status = _status_of(job, main)
    _tidy_up(main)
    return status


def _separate(stdout: int, stderr: int) -> None:
    os.setsid()
    for pipe, standard in ((stdout, 1), (stderr, 2)):
        os.dup2(pipe, standard)
        os.close(pipe)
    signal.signal(signal.SIGINT, signal.default_int_handler)
    # When memory runs out, the kernel should take the code and leave the worker.
    with suppress(OSError):
        Path("/proc/self/oom_score_adj").write_text("1000")
    # `random` reseeds itself after a fork. numpy does not.
    if numpy_random := sys.modules.get("numpy.random"):
        numpy_random.seed()


def _settle_in(job: Header, reserved: int) -> None:
    # By line, so that what was printed before a timeout is not lost.
    sys.stdout = sys.__stdout__ = _text_stream(1)  # type: ignore[misc]
    sys.stderr = sys.__stderr__ = _text_stream(2)  # type: ignore[misc]
    os.environ.update(job["environment"] | job["proxy"])
    if job["import_from"]:
        sys.path += job["import_from"]
        os.environ["PYTHONPATH"] = ":".join([os.environ["PYTHONPATH"], *job["import_from"]])
    if "PYTHONSAFEPATH" in job["environment"]:
        os.environ["PYTHONPATH"] += f":{Path(__file__).with_name('safe_path')}"
    if job["stdin"]:
        os.dup2(given := _file_of(job["stdin"].encode()), 0)
        os.close(given)
    limits = job["limits"]
    most = {resource.RLIMIT_DATA: limits["memory_bytes"] + reserved, resource.RLIMIT_CORE: 0}
    if limits["nproc"]:
        most[resource.RLIMIT_NPROC] = limits["nproc"]
    for kind, value in most.items():
        with suppress(ValueError):  # The host's own limit is lower already.
            resource.setrlimit(kind, (value, value))


def _file_of(content: bytes) -> int:
    write_all(descriptor := os.memfd_create("given"), content)
    os.lseek(descriptor, 0, os.SEEK_SET)
    return descriptor


def _text_stream(descriptor: int) -> io.TextIOWrapper:
    raw = io.BufferedWriter(io.FileIO(descriptor, "w", closefd=False))
    return io.TextIOWrapper(raw, "utf-8", "backslashreplace", line_buffering=True)


def _status_of(job: Header, main: types.ModuleType) -> int:
    try:
        _execute(job, main)
    except SystemExit as stop:
        if stop.code is None or isinstance(stop.code, int):
            return (stop.code or 0) & 0xFF
        print(stop.code, file=sys.stderr)
        return 1
    except BaseException as error:
        frames = error.__traceback__
        while frames and frames.tb_frame.f_code.co_filename == __file__:
            frames = frames.tb_next
        # Python's own hook cannot show the lines of code that is in no file.
        tell = traceback.print_exception if sys.excepthook is sys.__excepthook__ else sys.excepthook
        tell(type(error), error, frames)
        return 1
    return 0


def _execute(job: Header, main: types.ModuleType) -> None:
    target, arguments = job["target"], job["arguments"]
    match job["kind"]:
        case "code":
            lines = target.splitlines(keepends=True)
            linecache.cache[_CODE_NAME] = (len(target), None, lines, _CODE_NAME)
            sys.argv = ["-c", *arguments]
            sys.path.insert(0, str(Path.cwd()))
            exec(compile(target, _CODE_NAME, "exec"), vars(main))
        case "script":
            main.__file__ = target
            sys.argv = [target, *arguments]
            sys.path.insert(0, str(Path(target).parent))
            if job.get("has_layer"):
                _forget_namesakes(Path(target))
            exec(compile(Path(target).read_bytes(), target, "exec"), vars(main))
        case "program":
            _replace_with(target, arguments)
        case "wasm":
            sys.exit(run_module(job))
        case "kit":
            module, _, name = target.rpartition(":")
            getattr(importlib.import_module(f"dabhand_kit.{module or 'jobs'}"), name)(*arguments)


def _forget_namesakes(script: Path) -> None:
    """A `docx.py` beside it must win over the one that is imported already, as it would at home."""
    beside = {file.stem for file in script.parent.glob("*.py") if file != script}
    beside |= {file.parent.name for file in script.parent.glob("*/__init__.py")}
    for name in [*sys.modules]:
        if name.partition(".")[0] in beside and name != "__main__":
            del sys.modules[name]


def _replace_with(program: str, arguments: list[str]) -> NoReturn:
    if program == "bash" and not shutil.which(program):
        program = "sh"
    if not shutil.which(program):
        print(f"There is no {program} in this sandbox. Ask the operator for it.", file=sys.stderr)
        sys.exit(127)
    for ignored in (signal.SIGPIPE, signal.SIGXFSZ):  # By Python, and so by what it starts.
        signal.signal(ignored, signal.SIG_DFL)
    os.execvp(program, [program, *arguments])


def _tidy_up(main: types.ModuleType) -> None:
    """The part of the interpreter's exit that code relies on. The rest is slow."""
    threading._shutdown()  # type: ignore[attr-defined]
    atexit._run_exitfuncs()
    vars(main).clear()
    flush_files()


def flush_files() -> None:
    for stream in gc.get_objects():
        if issubclass(type(stream), io.BufferedWriter | io.BufferedRandom | io.TextIOWrapper):
            with suppress(OSError, ValueError):
                stream.flush()
