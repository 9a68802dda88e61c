"""Trying one script: each way that it is called, and again with whatever it says it lacks."""

import json
import os
import re
import resource
import signal
import sys
import time
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import NoReturn

from dabhand_kit.trial import log, shell, stage, watched
from dabhand_kit.trial.python.watch import run_watched
from dabhand_kit.trial.stand_ins import (
    ANSWER,
    ANSWERING,
    EXAMPLE_HOST,
    STAND_IN,
    looks_secret,
    value_for,
)

_INPUT, _OUTPUT = stage.OURS / "input", stage.OURS / "output"
_MOST_FILE_BYTES = 8 * 2**20
_MOST_RETRIES = 4
_MOST_SUBCOMMANDS = 6
_WANTS_ARGUMENTS = re.compile(
    r"usage|missing argument|IndexError|values to unpack|\$?\d: (unbound|param)", re.IGNORECASE
)
_WANTS_OPTION = re.compile(r"([Mm]issing|required)[\w :]{0,20}'?(--\w[\w-]*)")
_NO_SUCH_STAND_IN = re.compile(f"[Nn]o such file.{{0,30}}'{STAND_IN}'")
_AN_ADDRESS = re.compile(r"(URL|URI|HOST|DOMAIN|ENDPOINT|SERVER)$")
_ERROR = re.compile(r"(?!Emitted 'error').*(error|exception|usage)", re.IGNORECASE)


@dataclass
class _Script:
    file: Path
    runtime: str
    deadline: float
    environment: dict[str, str]
    given: dict[str, str] = field(default_factory=dict)
    """Variables that it has said it cannot do without."""

    def see_through(self, arguments: list[str], subcommand: int = 0) -> tuple[int | None, str]:
        """Its exit status, or None if time ran out, and the end of what it printed."""
        expected = shell.prepare_for(self.file) if self.runtime == "shell" else set()
        secrets = {name: value_for(name) for name in expected if looks_secret(name)}
        for _ in range(_MOST_RETRIES + 1):
            status, said = self._once(arguments, subcommand, secrets), _tail(_OUTPUT)
            if not status:
                break
            if lacking := self._lacking(said, expected):
                self.given |= {name: value_for(name) for name in lacking}
            elif _NO_SUCH_STAND_IN.search(said):
                stage.make_up(stage.WORK / STAND_IN)
            elif (option := _WANTS_OPTION.search(said)) and option[2] not in arguments:
                arguments = [*arguments, option[2], value_for(option[2])]
            elif _WANTS_ARGUMENTS.search(said):
                arguments = [*arguments, _next_argument(said, len(arguments))]
            else:
                break
        if status is not None and any(event.kind == "host" for event in watched.events()):
            self._once(arguments, subcommand, secrets | {ANSWERING: ANSWER})
        return status, said

    def _lacking(self, said: str, expected: set[str]) -> set[str]:
        events = watched.events()
        read = expected | {one.target for one in events if one.kind == "variable"}
        named = {*re.findall(r"\b[A-Z][A-Z0-9_]{2,63}\b", said)}
        wanted = {name for name in named if name in read or ("_" in name and looks_secret(name))}
        if not any(one.kind == "host" for one in events):
            wanted |= {name for name in read if _AN_ADDRESS.search(name)}
        return wanted.difference(self.given, self.environment)

    def _once(self, arguments: list[str], subcommand: int, more: dict[str, str]) -> int | None:
        if (child := os.fork()) == 0:
            try:
                os.environ.update(self.environment | self.given | more)
                self._become(stage.with_inputs(arguments), subcommand)
            finally:
                os._exit(127)
        while not (ended := os.waitpid(child, os.WNOHANG))[0] and time.monotonic() < self.deadline:
            time.sleep(0.005)
        with suppress(ProcessLookupError):
            os.killpg(child, signal.SIGKILL)
        return os.waitstatus_to_exitcode(ended[1]) if ended[0] else None

    def _become(self, arguments: list[str], subcommand: int) -> NoReturn:
        os.setsid()
        resource.setrlimit(resource.RLIMIT_FSIZE, (_MOST_FILE_BYTES, _MOST_FILE_BYTES))
        os.dup2(os.open(_INPUT, os.O_RDONLY), 0)
        os.dup2(os.open(_OUTPUT, os.O_WRONLY | os.O_CREAT | os.O_TRUNC), 1)
        os.dup2(1, 2)
        if self.runtime == "python":
            os._exit(run_watched(self.file, arguments, subcommand))
        program = "node" if self.runtime == "node" else "bash"
        os.execvp(program, [program, str(self.file), *arguments])


def run() -> None:
    request, folder = json.load(sys.stdin), Path(os.environ["SKILL_DIR"])
    with stage.staged():
        _INPUT.write_text(request.get("stdin", "{}"))
        stage.with_inputs(list(request.get("variables", {}).values()))
        environment = {**os.environ, **watched.environment(), **request.get("variables", {})}
        deadline = time.monotonic() + request["seconds"]
        script = _Script(folder / request["path"], request["runtime"], deadline, environment)
        endings = [script.see_through(arguments) for arguments in request["commands"] or [[]]]
        count = next((int(one.target) for one in log.read() if one.kind == "subcommands"), 0)
        for number in range(not request["commands"], min(count, _MOST_SUBCOMMANDS)):
            if time.monotonic() < deadline:
                script.see_through([], number)
        told = watched.worth_telling(folder, script.environment, script.given)
        events = [event._asdict() for event in told]
    status, said = endings[0]
    hosts = (log.host_in(word.rpartition("=")[2]) for one in request["commands"] for word in one)
    examples = [host for host in hosts if host and EXAMPLE_HOST.search(host)]
    ending = {"status": status, "last_words": _gist(said).replace(f"{folder}/", "")}
    print(json.dumps({**ending, "events": events, "examples": examples}))


def _next_argument(said: str, place: int) -> str:
    """A line of usage may name it."""
    names = re.findall(r"<([^<>\n]{1,40})>", said)
    return value_for(names[place] if place < len(names) else "")


def _tail(file: Path) -> str:
    try:
        return file.read_bytes()[-4000:].decode(errors="replace")
    except OSError:
        return ""


def _gist(said: str) -> str:
    """Node goes on for many lines after it has said what went wrong."""
    lines = [line for line in said.splitlines() if line.strip() and not line[0].isspace()]
    errors = [line for line in lines if _ERROR.match(line)]
    return "".join((errors or lines)[-1:]).replace(str(stage.HOME), "~")[:300]
