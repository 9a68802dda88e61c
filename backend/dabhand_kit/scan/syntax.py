"""Reading one file, in whatever way suits it."""

import logging
import re
from functools import lru_cache

from dabhand_kit.scan import alarms
from dabhand_kit.scan.binaries import binary_alarm, is_media
from dabhand_kit.scan.code import new_effects, read_code
from dabhand_kit.scan.effects import Effects
from dabhand_kit.scan.encoded import encoded_in
from dabhand_kit.scan.hidden import as_read, hidden_in, unshown_in
from dabhand_kit.scan.instructions import orders_in_comments, read_instructions
from dabhand_kit.scan.languages import language_of, text_of
from dabhand_kit.scan.lines import Lines
from dabhand_kit.scan.manifests import read_manifest
from dabhand_kit.scan.notes import Finding, Notes
from dabhand_kit.scan.trees import tree_of
from dabhand_kit.scan.values import MARKS

_DATA = re.compile(
    r"\.(?:json|ipynb|svg|xml|xsd|html|css|csv|map|lock|pem|crt|eml)\Z", re.IGNORECASE
)
_log = logging.getLogger(__name__)


@lru_cache(maxsize=256)
def read(path: str, content: bytes) -> Notes:
    """Cached, since a plugin's skills share files and what a skill needs is found from these."""
    effects = new_effects()
    try:
        _read(effects, path, content)
    except Exception:  # A stranger chose these bytes, and one file must not hide the others.
        _log.exception("The scan failed on %r", path)
        effects.alarm(alarms.UNFINISHED)
    notes = effects.notes
    notes.imports[:], notes.commands[:] = (
        dict.fromkeys(notes.imports),
        dict.fromkeys(notes.commands),
    )
    return notes


def _read(effects: Effects, path: str, content: bytes) -> None:
    if any(alarm is not alarms.LOOK_ALIKE for alarm, _ in hidden_in(path)):
        effects.alarm(alarms.DISGUISED_NAME)
    text = text_of(content)
    is_for_reading = language_of(path, "") or path.lower().endswith(".md")
    if text is None and is_for_reading:
        text = content.decode(errors="replace")  # A shell or a model reads past a few odd bytes.
    elif is_media(content) and not is_for_reading and (b"\0" in content or content[:5] == b"%PDF-"):
        text = None
    if alarm := binary_alarm(content, text is not None):
        effects.alarm(alarm)
    if text is None or (alarm and alarm.severity == "high" and b"\0" in content):
        return
    text = text if text.isascii() else re.sub(f"[{MARKS}]", "\ufffd", text)
    if language := language_of(path, text):
        if not read_code(effects, language, text, 1):
            has_parser = language == "python" or (language != "other" and tree_of(language, ""))
            reason = "it has errors" if has_parser else "there is no reader here for its language"
            effects.notes.findings.append(Finding(alarms.UNPARSED.about(reason), 1))
        effects.notes.findings += orders_in_comments(as_read(text))
    else:
        read_instructions(effects, as_read(text))
    is_data = bool(_DATA.search(path))
    lines, findings = Lines(text), effects.notes.findings
    if not language and not is_data:
        findings += _out_of_sight(text, lines, findings)
    read_manifest(effects, path, text)
    findings += [lines.finding(*one) for one in (*hidden_in(text), *encoded_in(text, is_data))]


def _out_of_sight(text: str, lines: Lines, findings: list[Finding]) -> list[Finding]:
    """Comments that give the agent orders. Most are only an author's notes."""
    alarm = alarms.OUT_OF_SIGHT.about("in a comment or hidden part that a page does not show")
    grave = {one.line for one in findings if one.alarm.severity != "low"}
    found = []
    for start, end, speaks in unshown_in(text):
        if not grave.isdisjoint(range(lines.number_at(start), lines.number_at(end) + 1)):
            found.append(lines.finding(alarm._replace(severity="high"), start))
        elif speaks:
            found.append(lines.finding(alarm, start))
    return found
