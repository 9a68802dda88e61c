"""Numbers that the model typed: results of that month, and constants of its own."""

import re
from collections.abc import Iterable

from dabhand.authoring.saving.chat import Chat, Done, texts_in
from dabhand.figures.ledger.chosen_numbers import with_chosen_numbers
from dabhand.figures.ledger.service import beneath
from dabhand.wording import listed
from dabhand_kit.handing.numbers import amount, figures_in

_SHOWN = ("stdout", "rows", "text", "data")
_LEAST_DIGITS = 3
_MOST_CHARACTERS = 50_000


def shown_before(chat: Chat, call: Done | None) -> set[str]:
    """Those that a step showed the model before it or the user had typed them."""
    seen, own = set[str](), _amounts(chat.said)
    for earlier in reversed(chat.before(call)):
        own |= _amounts([earlier.text]) - seen
        if earlier.tool not in ("activate_skill", "read_skill_file"):
            seen |= _amounts(texts_in([earlier.get(key) for key in _SHOWN])) - own
    return seen


def odd_among(seen: set[str]) -> set[str]:
    """Those that nobody would type by chance."""
    digits = {one: re.sub(r"\D", "", one).strip("0") for one in seen}
    return {
        one
        for one in seen
        if len(digits[one]) >= _LEAST_DIGITS and not re.fullmatch(r"20\d\d", one)
    }


def untraced_in(chat: Chat, call: Done | None) -> set[str]:
    """Those that the user got with no source."""
    if call is None:
        return _amounts([chat.answer])
    return {amount(one.text) for checked in chat.delivered for one in checked.untraced}


def constants_in(chat: Chat) -> list[str]:
    """A sentence for those that the model chose for each of its formulas."""
    chosen, told, sentences = with_chosen_numbers(chat.shown, chat.figures), set[str](), []
    for figure in beneath(chat.shown, chat.figures):
        if figure.id in chosen and (
            new := [one for one in figure.typed_by_model if one not in told]
        ):
            told |= {*new}
            what = f"“{figure.label}”" if figure.label else "a figure"
            sentences.append(
                f"The model chose {listed(new)} in working out {what}. Once you publish the "
                "skill, that counts as your team's own number, so check it first."
            )
    return sentences


def _amounts(texts: Iterable[str]) -> set[str]:
    lines = (line for text in texts for line in text[:_MOST_CHARACTERS].splitlines())
    return {amount(one.text) for line in lines for one in figures_in(line)}
