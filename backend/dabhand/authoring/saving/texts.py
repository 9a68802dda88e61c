"""Putting slots in what the model typed, and noting what had to be left out of it."""

import re
from collections.abc import Sequence
from dataclasses import astuple, dataclass, field
from typing import Any

from dabhand.authoring.saving.bindings import Bindings
from dabhand.authoring.saving.chat import Chat, Done
from dabhand.authoring.saving.documents import DocumentSteps
from dabhand.authoring.saving.draft import Draft
from dabhand.authoring.saving.needs import ids_typed_in, own_text
from dabhand.authoring.saving.numbers import odd_among, shown_before, untraced_in
from dabhand.authoring.saving.offers import Offer, key_of, taken_by
from dabhand.errors import Conflict
from dabhand.wording import listed, shortened
from dabhand.workflows.language.syntax import Expression, Input, Reference
from dabhand_kit.references import render
from dabhand_kit.saved.months import Months
from dabhand_kit.saved.slots import json_in
from dabhand_kit.saved.typed import Findings, Known, Typed

BY_CODE = (
    "Ask in the chat for the whole report to be built by code from the documents, with nothing "
    "typed in, then save that reply."
)


@dataclass
class Texts:
    chat: Chat
    months: Months | None
    draft: Draft
    documents: DocumentSteps
    bindings: Bindings
    keep: Sequence[str]
    results: dict[tuple[Done, tuple[str, ...]], Reference] = field(default_factory=dict)
    """What stands for each call's result, by the empty path, or for a part of it."""
    left_out: list[str] = field(default_factory=list)
    repeated: list[str] = field(default_factory=list)
    doubts: list[str] = field(default_factory=list)
    used: set[str] = field(default_factory=set)
    """The slots that steps have used so far."""

    def known(self, call: Done | None) -> Known:
        """For the answer, if there is no call."""
        chat, text = self.chat, call.text if call else self.chat.answer
        meanings, typed = self.bindings.meanings(call), ids_typed_in(own_text(chat, call), chat)
        quoted = {
            key: self.draft.slot_for(offer.path[-1] if offer.path else "text", self.value_of(offer))
            for key, offer in taken_by(chat, call).items()
            if offer.can_be_quoted and (offer.call, ()) in self.results
        }
        seen = odd_among(shown := shown_before(chat, call))
        return Known(
            month=self.months.month if self.months else None,
            today=chat.today.isoformat(),
            language=self.months.language if self.months else "en",
            values=self.documents.singles(text) | quoted,
            folders=self.documents.folders(),
            documents=self.documents.sources.data,
            figures={id: astuple(one) for id, one in meanings.items()},
            loose={id: render(chat.figures[id].scalar) for id in typed if id not in meanings},
            tables=self.bindings.tables(call),
            results=sorted(seen | untraced_in(chat, call)),
            seen=sorted(seen),
            keep=self.keep,
            shown=sorted(shown),
        )

    def value_of(self, offer: Offer) -> Expression:
        return self.part_of(offer.call, *offer.path)

    def part_of(self, call: Done, *path: str) -> Reference:
        return self.results.get((call, path), Reference(self.results[call, ()].name, path))

    def arguments(self, call: Done, given: dict[str, Any]) -> dict[str, Expression]:
        typed, offers = Typed(self.known(call)), taken_by(self.chat, call)
        documents = set(self.documents.sources.data)

        def expression(value: Any) -> Expression:
            if isinstance(value, dict):
                return {key: expression(part) for key, part in value.items()}
            is_the_month = self.months and value == self.months.month
            if not is_the_month and (offer := offers.get(key_of(value))):
                return self.value_of(offer)
            if isinstance(value, list):
                is_documents = value[1:] and all(str(one) in documents for one in value)
                return self.documents.listed(value) if is_documents else [*map(expression, value)]
            if not isinstance(value, str):
                if isinstance(value, int | float):
                    typed.number(value)
                constant: Expression = value
                return constant
            return self.documents.whole(value) or self._text(value, typed)

        arguments = {key: expression(value) for key, value in given.items()}
        self.take(typed.found)
        return arguments

    def take(self, found: Findings) -> None:
        if found.copied:
            raise _copied(found.copied)
        self.left_out += found.left_out
        self.repeated += found.repeated
        self.doubts += found.doubts
        self.used |= {*found.used}
        for name, paths in found.lists.items():
            self.draft.slots[name] = self.documents.listed(paths)
        for name, number in found.givens.items():
            words = next(
                (line for text in self.chat.said for line in text.splitlines() if number in line),
                number,
            )
            question = f"The {number} in “{shortened(words.strip(), 120)}”"
            given = Input(name, "string", optional=True, default=number, question=question)
            self.draft.slots[name] = self.draft.ask(given, number)

    def _text(self, text: str, typed: Typed) -> Expression:
        if json_in(text) is not None:
            return self.draft.filling("outline.json", typed.document(text))
        if "\n" in text:
            slotted = typed.document(text)
            return self.draft.filling("text.txt", slotted) if slotted.strip() else self.said("")
        is_a_name = len(text.split()) < 2 or re.search(r"\.\w{2,4}$|^--", text)
        return (
            self.draft.expression(typed.name(text)) if is_a_name else self.said(typed.prose(text))
        )

    def said(self, slotted: str) -> Expression:
        """A message must say something, even once all its words have been left out."""
        when = " for ⟦month_name⟧ ⟦year⟧" if self.months else ""
        return self.draft.expression(slotted.strip() or f"Here is the report{when}.")


def _copied(values: Sequence[str]) -> Conflict:
    return Conflict(
        f"The model copied {listed([*dict.fromkeys(values)], 3)} into its work by hand, and there "
        f"is no telling what belongs there in another month. {BY_CODE}"
    )
