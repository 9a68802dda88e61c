"""Running a WASI module. It gets the folders that any script has, and its job's variables."""

import sys
from pathlib import Path

from dabhand_kit.worker.frames import Header

_TRAPPED = 134


def run_module(job: Header) -> int:
    try:
        import wasmtime
    except ImportError:
        sys.exit("This sandbox's image cannot run WASI modules. Install wasmtime in its Python.")

    config = wasmtime.Config()
    config.parallel_compilation = False  # One thread for each CPU could meet the process limit.
    engine = wasmtime.Engine(config)
    store, linker, wasi = wasmtime.Store(engine), wasmtime.Linker(engine), wasmtime.WasiConfig()
    store.set_limits(memory_size=job["limits"]["memory_bytes"])
    wasi.argv = [Path(job["target"]).name, *job["arguments"]]
    wasi.env = list(job["environment"].items())
    wasi.inherit_stdin()
    wasi.inherit_stdout()
    wasi.inherit_stderr()
    for name in (".", str(Path.cwd())):
        wasi.preopen_dir(".", name)
    own = job["environment"]["SKILL_DIR"]
    wasi.preopen_dir(own, own, fs_mutable=False)
    wasi.preopen_dir("/tmp", "/tmp")
    store.set_wasi(wasi)
    linker.define_wasi()
    try:
        module = wasmtime.Module.from_file(engine, job["target"])
        start = linker.instantiate(store, module).exports(store).get("_start")
        if not isinstance(start, wasmtime.Func):
            sys.exit("The module has no _start. Build it as a command, for wasm32-wasip1.")
        start(store)
    except wasmtime.ExitTrap as stop:
        return stop.code
    except (wasmtime.Trap, wasmtime.WasmtimeError) as error:
        print(f"The WASI module failed: {' '.join(str(error).split())}", file=sys.stderr)
        return _TRAPPED
    return 0
