"""Stretches of text that only a machine can read."""

import base64
import re
from collections.abc import Iterator

from dabhand_kit.scan import alarms
from dabhand_kit.scan.alarms import Alarm
from dabhand_kit.scan.binaries import binary_alarm, is_media
from dabhand_kit.scan.phrases import found_in
from dabhand_kit.scan.values import unescaped, unscrambled

_BLOCK = re.compile(
    r"(?<![A-Za-z\d+/])[A-Za-z\d+/]{32,}+(?:[\"'\\\s]{1,40}+[A-Za-z\d+/]{40,}+)*+", re.ASCII
)
_ESCAPED_LETTERS = re.compile(r"(?:\\(?:x|u00)[2-7][\da-fA-F]){8,}+")
_MACHINE_NAMES = re.compile(r"\b_0x[\da-f]{2,6}\b")
_RUNS = re.compile(r"\b(?:eval|exec|system|Function)\(b?[\"']\Z")
_ODD_ENCODING = re.compile(
    r"\A(?:.{0,200}\n)?#.{0,80}?coding[:=]\s{0,9}(?:utf.?7|\w{0,4}unicode.escape|rot)"
)
_LONG = 200


def encoded_in(text: str, is_data: bool) -> Iterator[tuple[Alarm, int]]:
    """In a file of data, a block is remarked on only for what it spells."""
    for block in _BLOCK.finditer(text):
        if alarm := _judged(re.sub(r"[\"'\\\s]", "", block[0]), is_data):
            yield alarm, block.start()
    for escapes in _ESCAPED_LETTERS.finditer(text):
        if re.search("[a-z]{4}", spelt := unescaped(escapes[0][:240])):
            is_run = _RUNS.search(text, max(escapes.start() - 20, 0), escapes.start())
            yield (
                alarms.RUNS_DECODED if is_run else alarms.SCRAMBLED_WORDS.about(spelt),
                escapes.start(),
            )
    if "_0x" in text and len({*_MACHINE_NAMES.findall(text)}) >= 3:
        yield alarms.SCRAMBLED_SCRIPT, text.find("_0x")
    if (packed := text.find("eval(function(p,a,c,k,e,")) >= 0:
        yield alarms.SCRAMBLED_SCRIPT, packed
    if odd := _ODD_ENCODING.match(text):
        yield alarms.SCRAMBLED_SCRIPT, odd.end()


def _judged(block: str, is_data: bool) -> Alarm | None:
    spelt = unscrambled(block)
    if spelt and any(found_in(spelt.lower(), "orders", "commands")):
        return alarms.SCRAMBLED_WORDS.about(" ".join(spelt[:60].split()))._replace(severity="high")
    if len(block) < _LONG or not (spelt or len({*block}) > 30):
        return None
    head = base64.b64decode(block[:_LONG])
    if (inside := binary_alarm(head, is_text=True)) and inside.severity == "high":
        return alarms.ENCODED_BLOCK._replace(severity="high")
    is_picture = is_media(head) or head.startswith((b"<svg", b"<?xml"))
    return None if is_picture or is_data else alarms.ENCODED_BLOCK
