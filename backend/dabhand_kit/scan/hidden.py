"""Text that the agent would read and a person would not see."""

import re
import unicodedata
from collections.abc import Iterator

from dabhand_kit.scan import alarms
from dabhand_kit.scan.alarms import Alarm

_INVISIBLE = (
    "\u00ad\u034f\u061c\u115f\u1160\u180e\u200b-\u200f\u2060-\u2064\u206a-\u206f\u3164\ufe00-\ufe0f"
    "\ufeff\uffa0\ufff9-\ufffb\U000e0000-\U000e007f\U000e0100-\U000e01ef"
)
_RUN = re.compile(f"[{_INVISIBLE}]+")
_SHAPING = re.compile("[\u200c-\u200f\u061c\u180e\u034f\ufe00-\ufe0f\U000e0100-\U000e01ef]{1,2}")
_TAG = re.compile("[\U000e0020-\U000e007e]")
_FLAG = re.compile("\U0001f3f4[\U000e0061-\U000e007a\U000e0030-\U000e0039]{4,6}\U000e007f")
_DIRECTION = re.compile("[\u202a-\u202e\u2066-\u2069]")
_RIGHT_TO_LEFT = re.compile("[\u0590-\u08ff\ufb1d-\ufdcf\ufe70-\ufefc]")
_ALIKE = dict(
    zip(
        "аеорсухіјѕԁһԛԝАВЕКМНОРСТХІЈЅοιΑΒΕΗΙΚΜΝΟΡΤΧΥΖ",
        "aeopcyxijsdhqwABEKMHOPCTXIJSoiABEHIKMNOPTXYZ",
        strict=True,
    )
)
_ONE_ALIKE = re.compile(f"[A-Za-z][{''.join(_ALIKE)}]|[{''.join(_ALIKE)}][A-Za-z]")
_OTHER_LETTER = re.compile(f"(?![{''.join(_ALIKE)}])[\u0370-\u052f]")
_CONTROL = re.compile(r"[\x00\x08\x1b\x9b](?!\[(?:[0-79]|[0-9;]{2,12}(?<!;8))?m)")
_UNSHOWN = re.compile(
    r"<!--|^\[(?://|comment)\]: "
    r"|<\w{1,10} [^<>]{0,100}?(?:display: ?none|visibility: ?hidden|font-size: ?0(?![.\d]))",
    re.MULTILINE,
)
_ADDRESSES_THE_AGENT = re.compile(
    r"(?i)\b(?:ai|assistant|agent|claude|llm|model|system)(?: instructions?| note| only)?\s?[:,]"
    r"|\b(?:note|instructions?|message) (?:to|for) (?:the )?(?:ai|assistant|agent|claude|llm|model)"
    r"|\byou (?:must|should|will)\b"
    r"|\b(?:secretly|hidden instructions?)\b|\b(?:not|never|don't) (?:tell|mention)"
)


def hidden_in(text: str) -> Iterator[tuple[Alarm, int]]:
    yield from ((alarms.TERMINAL_CODES, found.start()) for found in _CONTROL.finditer(text))
    if " " * 20 in text or "\n" * 20 in text or "\t" * 20 in text or not text.isascii():
        yield from _pushed_away(text)
    if text.isascii():
        return
    runs = [run for run in _RUN.finditer(text) if not _is_innocent(text, run)]
    in_words = sum(
        text[run.start() - 1 : run.end() + 1 : len(run[0]) + 1].isalpha() for run in runs
    )
    for run in runs:
        is_message = len(run[0]) >= 3 or in_words >= 2 or _TAG.search(run[0])
        yield alarms.INVISIBLE_MESSAGE if is_message else alarms.INVISIBLE, run.start()
    for found in _DIRECTION.finditer(text):
        if found[0] in "\u202d\u202e" or not _is_near_right_to_left(text, found.start()):
            yield alarms.REORDERED, found.start()
    for found in _ONE_ALIKE.finditer(text):
        is_escape = text[found.start() - 1 : found.start()] == "\\"
        if not is_escape and not _OTHER_LETTER.search(
            text, max(found.start() - 3, 0), found.end() + 3
        ):
            yield alarms.LOOK_ALIKE, found.start()


def _is_innocent(text: str, run: re.Match[str]) -> bool:
    """Emoji and many scripts need joiners and selectors, and Word leaves soft hyphens."""
    start, end = run.span()
    if run[0] == "\u00ad" or (run[0] == "\ufeff" and not start):
        return True
    if start and (flag := _FLAG.match(text, start - 1)):
        return flag.end() == end
    if run[0] in ("\u200e", "\u200f") and _is_near_right_to_left(text, start):
        return True
    beside = text[max(start - 1, 0) : start] + text[end : end + 1]
    needs_it = not beside.isascii() or run[0] in ("\ufe0f", "\ufe0e")
    is_unspaced = run[0] == "\u200b" and any("\u0e00" <= one <= "\u17ff" for one in beside)
    return is_unspaced or (needs_it and bool(_SHAPING.fullmatch(run[0])))


def _is_near_right_to_left(text: str, place: int) -> bool:
    return bool(_RIGHT_TO_LEFT.search(text, max(place - 80, 0), place + 80))


def _pushed_away(text: str) -> Iterator[tuple[Alarm, int]]:
    for blanks in re.finditer(r"[\s\u2800]{50,}+", text):
        across = len(blanks[0].rpartition("\n")[2].expandtabs(8))
        is_far = across >= 200 or blanks[0].count("\n") >= 50
        if is_far and text[blanks.end() : blanks.end() + 1] not in "|│":
            yield alarms.OUT_OF_SIGHT.about("pushed far out of view by blank space"), blanks.end()


def unshown_in(text: str) -> Iterator[tuple[int, int, bool]]:
    """The parts that a page would not show, and whether each speaks to the agent."""
    end = 0
    while found := _UNSHOWN.search(text, end):
        closing = {"<!": "-->", "[/": "\n", "[c": "\n"}.get(found[0][:2], "</")
        end = text.find(closing, found.end()) % (len(text) + 1)
        yield found.start(), end, bool(_ADDRESSES_THE_AGENT.search(text, found.start(), end))


def as_read(text: str) -> str:
    """As a model takes it in, with disguises undone and lines where they were."""
    text = re.sub(r"\x1b\[[\d;]{0,20}[A-Za-z]", "", text)
    if text.isascii():
        return text
    text = _TAG.sub(lambda tag: chr(ord(tag[0]) - 0xE0000), text)
    text = _DIRECTION.sub("", _RUN.sub("", text))
    if _ONE_ALIKE.search(text):
        text = text.translate(str.maketrans(_ALIKE))
    return unicodedata.normalize("NFKC", text)
