"""A step that reaches outside Dabhand, which no check may repeat."""

from collections.abc import Sequence
from dataclasses import replace

from dabhand.authoring.saving.chat import Done
from dabhand.authoring.saving.draft import OUTSIDE
from dabhand.authoring.saving.offers import taken_by
from dabhand.authoring.saving.texts import Texts
from dabhand.workflows.language.syntax import Case, If, Input, Reference, Set, Step


def only_for_real(texts: Texts, kept: Sequence[Done], call: Done, step: Step) -> If:
    """The skill's test takes the chat's result in its place."""
    assert step.output
    asked = Input(OUTSIDE, "boolean", True, True, "Do the steps that reach outside Dabhand")
    is_real = texts.draft.ask(asked, False)
    later = (one for other in (*kept, None) for one in taken_by(texts.chat, other).values())
    offers = {one.path: one for one in later if one.call is call}
    if not offers:
        return If((Case(is_real, (replace(step, output=None),)),))
    real, recorded = list[Step | Set]([step]), []
    for path, offer in offers.items():
        name = texts.draft.name(path[-1] if path else "text")
        texts.results[call, path] = Reference(name)
        real.append(Set(name, Reference(step.output, path)))
        recorded.append(Set(name, offer.value))
    return If((Case(is_real, tuple(real)), Case(True, tuple(recorded))))
