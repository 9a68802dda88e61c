"""Serve the channel until the server closes it.

A sandbox for the pool is told to warm up. One that a call is waiting for is not. Either takes
on the kit's modules that a job is about to import, and the usual ones that calls turn out to use.
"""

import os
import signal
import sys
from contextlib import suppress
from pathlib import Path

from dabhand_kit.worker import layer, shelf
from dabhand_kit.worker.call import Call
from dabhand_kit.worker.channel import Channel
from dabhand_kit.worker.folder import Folder, Overfull
from dabhand_kit.worker.frames import Header
from dabhand_kit.worker.spare import Spare
from dabhand_kit.worker.spares import Spares
from dabhand_kit.worker.warm import MODULES


def serve(channel: Channel, folder: Folder) -> None:
    spares = Spares(channel)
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
            case "layer":
                layer.receive(channel)
            case "warm":
                spares.warm(MODULES)
                channel.send({"op": "ready"})
            case "run":
                with spares.one_for(header) as spare:
                    run(channel, folder, header, spare)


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
    outcome |= vars(call.cost)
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
