"""Leaving out what the model wrote about one month, which may be false of the next."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from dabhand_kit.handing.numbers import amount, figures_in
from dabhand_kit.references import REFERENCE
from dabhand_kit.saved.months import Months
from dabhand_kit.saved.rows import CELL
from dabhand_kit.saved.slots import SLOT, slot

HOLE = re.compile("\ue000(\\d+)\ue001")
"""Stands for the nth value that code puts in a text."""

CLAUSE_END = re.compile(r"[,;] | [–—] ")

_SENTENCE = re.compile(
    r"(?:(?<=\|)|(?<=[.!?])|(?<=[.!?]\*\*)|^)(?P<lead>[ \t]*(?:(?:[-*+>]|#+|\d+\.)[ \t]+)*)"
    r"(?P<words>(?:[^\n|.!?]|[.!?](?!(?:\*\*)?(?:\s|$)))+(?:[.!?](?:\*\*)?)?)",
    re.MULTILINE,
)
_FIGURE = re.compile(
    rf"[£$€¥]?(?:{REFERENCE.pattern}|\ue000(?P<hole>\d+)\ue001|%[\d.]*[sdf]\b|\{{[\w:,.%]*\}})%?"
)
_ABOUT_THE_REPORT = re.compile(r"\W*(?:Prepared|Generated|Created|Sources?:|This \w+ covers)\b")
_JUDGEMENT = re.compile(
    r"(?i)\b(?:rose|risen|fell|fallen|grew|grown|shrank|(?:in|de)creased|dropped|declined|climbed"
    r"|jumped|surged|spiked|dipped|peaked|improved|worsened|doubled|halved|remained|stayed|held"
    r"|exceeded|missed|beat|led|dominated|(?<!follow )(?<!follow-)(?<!add )(?<!adds )(?<!make )up"
    r"|down|an? (?:\w+ )?(?:rise|fall|drop|increase|decrease|decline|improvement)|than|ahead|behind"
    r"|above|below|on track|sharply|slightly|steady|stable|flat|unchanged|strong|weak|good|bad"
    r"|busy|quiet|record|only|mostly|mainly|because|due to|thanks to|driven|caused"
    r"|reflecting|despite|owing to|as a result|following|after the|amid)\b"
)
_FIRST_PLACE = re.compile(
    r"(?i)\b(?:top|best|worst|most|least|main|leading|(?:high|low|larg|small|bigg|busi|quiet|few"
    r"|fast|slow|common)est)\b.*?(?:\b(?:was|were|is|are|had|came from)\b|:)[\s*]*[^\s*\ue000{]"
    r"|^[^\ue000]*\b(?:was|were|is|had) the (?:top|best|worst|most|least|main|\w+est)\b"
    r"|^[^\ue000{]*\w the (?:most|least|fewest)\b(?! \w)"
)
_SPAN = re.compile(
    r"(?i)\b(?:four|five|[45])[ -](?:\w+ )?week|\b(?:28|29|30|31)[ -]days?\)"
    r"|\b(?:across|all|its|the) (?:28|29|30|31) days\b|\b(?:week|wk)s? ?\d\d\b"
)
"""How long that month was, or which weeks it had."""
_EMPTY = re.compile(r"[\s*+>#-]*(?:\d+\.\s+)?")
_LEAST_WORDS = 3


def hole(number: int) -> str:
    return f"\ue000{number}\ue001"


@dataclass(frozen=True)
class Meaning:
    """Of a figure whose reference the model typed."""

    slot: str
    label: str
    """Empty if it has none that was meant for readers."""
    text: str


@dataclass
class Wording:
    months: Months | None
    figures: Mapping[str, Meaning]
    results: Sequence[str]
    """The amounts that are of that month, if they are typed."""
    keep: Sequence[str]
    """Sentences that the user wants kept."""
    left_out: list[str]
    repeated: list[str]
    is_an_aside: bool = False
    """It goes with a file that has the figures, so those of a sentence may go with it."""

    def lasting(self, text: str, holes: Sequence[str] = (), is_chosen: bool = False) -> str:
        """`holes` label the values put in it. `is_chosen` if code decides whether it is said."""

        def sentence(found: re.Match[str]) -> str:
            words = found["words"].rstrip()
            is_kept = slot(CELL)[:-1] in words or self.shown(words) in self.keep
            is_a_point = found["lead"].strip().startswith(("-", "*", "+"))
            if is_kept or not is_stale(words + "." * is_a_point):
                is_prose = len(words.split()) > _LEAST_WORDS and words.endswith(".")
                self.repeated += [self.shown(words)] * (is_prose and not is_kept)
                return found[0]
            self.left_out.append(self.shown(words))
            # In "We took 5, up 4%", the first part holds in any month.
            first, *rest = CLAUSE_END.split(words, maxsplit=1)
            if rest and _FIGURE.search(first) and not is_stale(first):
                bare = f"{first}. {self._bare(rest[0], holes)}".rstrip()
            else:
                is_a_cell = len(words.split()) < _LEAST_WORDS
                bare = self._bare(words, holes) or "(left out)" * is_a_cell
            self.repeated += [self.shown(bare)] * bool(_FIGURE.search(bare))
            lead = found["lead"] if bare or found["lead"].strip() else ""
            return lead + bare + found["words"][len(words) :]

        def is_stale(words: str) -> bool:
            return self._has_results(words) or (not is_chosen and _is_comment(words))

        lines = ((line, _SENTENCE.sub(sentence, line)) for line in text.splitlines(keepends=True))
        return "".join(new for old, new in lines if new == old or not _EMPTY.fullmatch(new))

    def shown(self, words: str) -> str:
        def value(found: re.Match[str]) -> str:
            return one.text if (one := self.figures.get(found["id"])) else "…"

        words = SLOT.sub("…", HOLE.sub("…", REFERENCE.sub(value, words)))
        return " ".join(words.replace("**", "").split())

    def _has_results(self, words: str) -> bool:
        plain = _FIGURE.sub(" ", words)
        numbers = (amount(one.text) for one in figures_in(plain))
        is_dated = self.months and (self.months.odd_days(plain) or _SPAN.search(plain))
        return bool(is_dated) or any(number in self.results for number in numbers)

    def _bare(self, words: str, holes: Sequence[str]) -> str:
        """Its figures that have labels stay, unless it singled them out as that month's winner."""

        def named(found: re.Match[str]) -> str:
            one = self.figures.get(found["id"])
            label = holes[int(found["hole"])] if found["hole"] else one and one.label
            return f"{label}: {found[0]}." if label else ""

        figures = () if self.is_an_aside or _FIRST_PLACE.search(words) else _FIGURE.finditer(words)
        quoted = (one[0] for one in SLOT.finditer(words))
        return " ".join([*filter(None, map(named, figures)), *quoted])


def _is_comment(words: str) -> bool:
    """A sentence that rests on no figure cannot be told from one that was true only then."""
    if len(words.split()) < _LEAST_WORDS:
        return False
    is_sentence = words.rstrip("*").endswith((".", "!")) and not words[0].islower()
    holds = _FIGURE.search(words) or SLOT.search(words) or _ABOUT_THE_REPORT.match(words)
    return bool(_JUDGEMENT.search(words) or _FIRST_PLACE.search(words)) or (
        is_sentence and not holds
    )
