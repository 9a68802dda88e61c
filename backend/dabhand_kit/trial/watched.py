"""The watchers of all three languages as one: setting them up, and what they saw."""

import json
import os
import socket
from collections import Counter
from collections.abc import Collection, Iterator
from pathlib import Path

from dabhand_kit.trial import log, shell, stage
from dabhand_kit.trial.log import Event
from dabhand_kit.trial.stand_ins import (
    ANSWERING,
    MOST_ANSWERS,
    SECRET_NAME,
    looks_secret,
    value_for,
)

_MOST_OF_A_KIND = 30
_LONGEST = 300


def environment() -> dict[str, str]:
    node = f"{os.environ.get('NODE_OPTIONS', '')} --require {Path(__file__).with_name('node.cjs')}"
    for_node = {
        "log": str(stage.LOG),
        "secretName": SECRET_NAME,
        "secret": value_for("KEY"),
        "mostAnswers": MOST_ANSWERS,
    }
    ours = {"NODE_OPTIONS": node, "DABHAND_TRIAL": json.dumps(for_node)}
    return stage.environment() | shell.environment() | ours


def events() -> list[Event]:
    return [*log.read(), *shell.events()]


def worth_telling(folder: Path, usual: Collection[str], needed: Collection[str]) -> Iterator[Event]:
    """Each thing once. `usual` and `needed` are variables."""
    everything = [*events(), *(Event("secret", name) for name in needed)]
    own = _own_hosts(everything)
    seen, counts = set(), Counter[str]()
    for kind, target, file, line in everything:
        if kind in ("read", "write"):
            target = log.place_of(target) or ""
        elif kind in ("variable", "secret") and target not in usual and target != ANSWERING:
            kind = "secret" if target in needed or looks_secret(target) else kind
        elif kind not in ("program", "package", "host") or (kind == "host" and target in own):
            continue
        if target and (kind, target) not in seen and counts[kind] < _MOST_OF_A_KIND:
            seen.add((kind, target))
            counts[kind] += 1
            yield Event(
                kind, target[:_LONGEST], file and os.path.relpath(file, folder), line or None
            )


def _own_hosts(everything: list[Event]) -> set[str]:
    """The proxy, and whatever the script serves itself."""
    ports = {event.target for event in everything if event.kind == "listening"}
    ports.add(os.environ["http_proxy"].rpartition(":")[2])
    names = ("127.0.0.1", "localhost", "0.0.0.0", "[::]", "[::1]")
    return {
        socket.gethostname(),
        "0.0.0.0",
        *(f"{name}:{port}" for name in names for port in ports),
    }
