"""A container's first process, given to `python3 -c`: it takes the kit from standard input.

So any image with Python will do, and none lags the server. It must parse on old Pythons too.
"""

import io
import os
import runpy
import sys
import zipfile

if __name__ == "__main__":
    kit_folder, working_folder = sys.argv[1:]
    # The server sends nothing more until the worker is ready, so this buffer holds none back.
    archive = sys.stdin.buffer.read(int(sys.stdin.buffer.readline() or sys.exit()))
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("Its Python is older than 3.11")
    zipfile.ZipFile(io.BytesIO(archive)).extractall(kit_folder)
    del archive
    sys.path[:] = [kit_folder, *filter(None, sys.path)]
    os.environ["PYTHONPATH"] = ":".join(filter(None, [kit_folder, os.environ.get("PYTHONPATH")]))
    os.chdir(working_folder)

    from dabhand_kit.worker.shelf import lock

    lock(kit_folder)
    runpy.run_module("dabhand_kit.worker", run_name="__main__")
