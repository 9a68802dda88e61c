"""Serve the channel until the server closes it.

A sandbox for the pool is told to warm up. One that a call is waiting for is not, and takes on
only the modules that its calls turn out to use.
"""

import os
import signal
import sys
from collections.abc import Collection
from contextlib import chdir, suppress
from pathlib import Path

from dabhand_kit.worker import limits, shelf
from dabhand_kit.worker.call import Call, bury_all
from dabhand_kit.worker.channel import Channel
from dabhand_kit.worker.folder import Folder, Overfull
from dabhand_kit.worker.frames import Header
from dabhand_kit.worker.spare import Spare
from dabhand_kit.worker.warm import MODULES, warm_up


def serve(channel: Channel, folder: Folder) -> None:
    spare: Spare | None = None
    missed: Collection[str] = ()
    channel.send({"op": "ready"})
    while True:
        header, body = channel.receive()
        match header["op"]:
            case "put":
                folder.put(header["path"], body, append=header["append"])
            case "remove":
                folder.remove(header["path"])
            case "clear":
                shelf.clear(header["path"])
            case "shelve":
                shelf.put(header["path"], body, header["executable"])
            case "lock":
                shelf.lock(header["path"])
            case "warm":
                if spare:
                    spare.discard()
                spare = warmed(channel, MODULES)
                channel.send({"op": "ready"})
            case "run":
                spare = spare or warmed(channel, missed)
                run(channel, folder, header, spare)
                bury_all()
                # They wait for the next call, since there may be none.
                missed = spare.missed
                spare = None if missed else Spare(channel)


def warmed(channel: Channel, modules: Collection[str]) -> Spare:
    with chdir("/"):  # A matplotlibrc among the files must not outlast them.
        warm_up(modules)
    limits.idle_bytes.cache_clear()
    limits.idle_bytes()
    return Spare(channel)


def run(channel: Channel, folder: Folder, job: Header, spare: Spare) -> None:
    for path in job["folders"]:
        with suppress(OSError):  # A file has the name, as the code will find.
            Path(path).mkdir(parents=True, exist_ok=True)
    call = Call(channel, job, spare)
    call.run()
    removed: list[str] = []
    try:
        if call.limit != "disk":
            removed = folder.send_changes(channel, job["limits"])
    except Overfull:
        call.limit = "disk"
    outcome = {"exit_code": call.exit_code, "limit": call.limit, "removed": removed}
    channel.send({"op": "done", "split": len(call.stdout), **outcome}, call.stdout + call.stderr)


def main() -> None:
    # After each call the worker kills every process that it can see.
    if os.getpid() != 1:
        sys.exit("The worker must be the first process of a sandbox.")
    # The first process gets only the signals that it has a handler for.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    channel = Channel()
    with suppress(EOFError):
        serve(channel, Folder(Path.cwd()))


main()
