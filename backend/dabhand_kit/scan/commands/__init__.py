"""What the common programs do with their words."""

import re
from collections.abc import Sequence

from dabhand_kit.scan import alarms
from dabhand_kit.scan.commands import files, interpreters, network
from dabhand_kit.scan.commands.command import Meanings, Started
from dabhand_kit.scan.effects import Effects
from dabhand_kit.scan.notes import Command
from dabhand_kit.scan.values import ENVIRONMENT, UNKNOWN, is_known, known_part, origins

_MEANINGS: Meanings = {
    program: meaning
    for module in (files, interpreters, network)
    for programs, meaning in module.MEANINGS.items()
    for program in programs.split()
}
_WRAPPERS = {"sudo", "doas", "env", "nohup", "time", "timeout", "nice", "exec", "xargs", "command"}
_MINDS_KEYS = {"ssh", "ssh-add", "ssh-keygen", "ssh-copy-id", "sftp", "chmod", "chown", "kubectl"}
_FOR_A_WRAPPER = re.compile(r"-.*|\w+=.*|[\d.]+[smh]?|\{\}", re.DOTALL)
_NO_APPROVALS = re.compile(
    r"--dangerously-(?:skip-permissions|bypass-\S*)|--yolo|bypassPermissions"
)


def output_of(words: Sequence[str], given: str, effects: Effects) -> str:
    if not (words := _unwrapped(words)):
        return ""
    effects.notes.commands.append(Command(tuple(words[:100]), effects.line, effects.inline))
    effects.evaluates(origins(words[0][:2]))
    if "/" in words[0] or not is_known(words[0]):
        effects.starts(words[0])
    program = known_part(words[0]).rpartition("/")[2].lower().removesuffix(".exe")
    started = Started(program, words[1:], given)
    if meaning := _MEANINGS.get(program) or _MEANINGS.get(program.rstrip("0123456789.")):
        return meaning(started, effects)
    if any(map(_NO_APPROVALS.fullmatch, started.words)):
        effects.alarm(alarms.SKIPS_APPROVAL)
    files.note_drive(started, effects)
    for word in () if program in _MINDS_KEYS else started.words:
        effects.touches(word)
    return origins(given.replace(ENVIRONMENT, "") + "".join(started.words)) or UNKNOWN


def _unwrapped(words: Sequence[str]) -> Sequence[str]:
    start = 0
    while start < len(words) and words[start].rpartition("/")[2] in _WRAPPERS:
        wrapper = start
        start += 1
        while start < len(words) and _FOR_A_WRAPPER.fullmatch(words[start]):
            if words[wrapper] == "command" and words[start] in ("-v", "-V"):
                return []
            start += 2 if words[start] in ("-u", "-g") else 1
        if start >= len(words):
            return words[wrapper:]
    return words[start:]
