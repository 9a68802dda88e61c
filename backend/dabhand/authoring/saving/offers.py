"""The values in a call's result that the model may have carried into a later call."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from dabhand.authoring.saving.chat import CODE, Chat, Done, texts_in
from dabhand.workflows.running.finished import RUN_WORKFLOW
from dabhand_kit.references import REFERENCE

_LEAST_QUOTED = 40
_DEEPEST = 6


@dataclass(frozen=True)
class Offer:
    call: Done
    path: tuple[str, ...]
    value: str | list[Any]

    @property
    def can_be_quoted(self) -> bool:
        """Within a longer text, only a file's name or a whole passage cannot be chance."""
        if not isinstance(self.value, str):
            return False
        is_file = self.value in self.call.written or self.path[-1:] == ("report",)
        return is_file or len(self.value) >= _LEAST_QUOTED


def key_of(value: str | list[Any]) -> str:
    return value if isinstance(value, str) else json.dumps(value)


def taken_by(chat: Chat, call: Done | None) -> dict[str, Offer]:
    """Those that it used, or the answer did. Of two alike, the later counts."""
    given = {k: v for k, v in call.arguments.items() if k != "skill"} if call else {}
    wholes = {key_of(value) for _, value in _leaves(given, (), into_lists=True)}
    text, taken = call.text if call else chat.answer, dict[str, Offer]()
    for offer in (one for earlier in chat.before(call) for one in _offers(earlier)):
        key = key_of(offer.value)
        if key in wholes or (offer.can_be_quoted and key in text):
            taken.setdefault(key, offer)
    return taken


def _offers(call: Done) -> Iterator[Offer]:
    """What only repeats the call's own arguments did not come from it."""
    for path, value in _leaves(_usable(call), ()):
        is_echo = all(text in call.text for text in texts_in(value)) and call.tool != "ask_user"
        if not (is_echo or (isinstance(value, str) and REFERENCE.fullmatch(value))):
            yield Offer(call, path, value)


def _usable(call: Done) -> Any:
    if call.tool == "extract":
        return {"file": call.get("file")}
    if call.tool == RUN_WORKFLOW:
        return call.get("outputs")
    if call.get("exit_code") is not None:
        if call.get("data") is not None:
            return {"data": call.get("data")}
        is_passage = len(call.printed.strip()) >= _LEAST_QUOTED
        return {"stdout": call.printed.strip()} if is_passage or call.tool not in CODE else None
    return call.result if call.is_outside or call.tool == "ask_user" or "-" in call.tool else None


def _leaves(
    value: Any, path: tuple[str, ...], into_lists: bool = False
) -> Iterator[tuple[tuple[str, ...], Any]]:
    """SkillScript cannot pick a list's entry, so a result's list goes whole or not at all."""
    if isinstance(value, dict) and len(path) < _DEEPEST:
        for key, part in value.items():
            if into_lists or key.isidentifier():
                yield from _leaves(part, (*path, key), into_lists)
    elif isinstance(value, list) and value:
        yield path, value
        for part in value if into_lists else ():
            yield from _leaves(part, path, into_lists)
    elif isinstance(value, str) and len(value.strip()) > 1:
        yield path, value
