"""What a saved workflow answers, and what it gives a program."""

import re
from collections.abc import Iterator, Sequence

from dabhand.authoring.saving.chat import Chat, Done
from dabhand.authoring.saving.needs import Needs, ids_typed_in, own_text, shower_of
from dabhand.authoring.saving.offers import taken_by
from dabhand.authoring.saving.texts import Texts
from dabhand.workflows.language.syntax import Expression, Output
from dabhand_kit.references import REFERENCE
from dabhand_kit.saved.typed import Typed

_PICTURE = re.compile(r"!\[[^\]]*\]\(([^()]+)\)")


def speaker_among(kept: Sequence[Done]) -> Done | None:
    """A skill's script that words its own answer afresh each month, which beats the model's."""
    for call in reversed(kept):
        if isinstance(data := call.get("data"), dict) and isinstance(data.get("message"), str):
            return call
    return None


def behind_the_answer(chat: Chat, needs: Needs) -> Iterator[Done]:
    ids = ids_typed_in(own_text(chat, None), chat)
    yield from filter(None, (shower_of(id, chat, None) for id in ids))
    yield from (one.call for one in taken_by(chat, None).values() if one.can_be_quoted)
    yield from needs.writers("\n".join(_PICTURE.findall(chat.answer)), None)


def reply_of(texts: Texts, kept: Sequence[Done]) -> Expression:
    """Beside a file, a line that cannot be repeated is simply not said."""
    if speaker := speaker_among(kept):
        return texts.part_of(speaker, "data", "message")
    typed = Typed(texts.known(None), is_an_aside=bool(texts.chat.delivered))
    lines = typed.document(texts.chat.answer).splitlines()
    if texts.chat.delivered:
        typed.found.copied.clear()
    text = "\n".join(line for line in lines if not REFERENCE.search(line)).strip()
    if typed.found.copied or any(name in texts.draft.slots for name in typed.found.used):
        texts.take(typed.found)
        return texts.draft.filling("reply.md", text)
    texts.left_out += typed.found.left_out if REFERENCE.search(texts.chat.answer) else []
    return texts.said("")


def outputs_of(texts: Texts, kept: Sequence[Done]) -> Iterator[Output]:
    """The lists and records that a skill gave, other than those that only the next step needs."""
    passed = {(one.call, one.path) for call in kept for one in taken_by(texts.chat, call).values()}
    for call in (one for one in kept if one.inner or one is speaker_among(kept)):
        path, data = ((), call.get("outputs")) if call.inner else (("data",), call.get("data"))
        for key, value in data.items():
            type = {list: "list", dict: "object"}.get(value.__class__)
            if type and value and key.isidentifier() and (call, (*path, key)) not in passed:
                yield Output(texts.draft.name(key), type, texts.part_of(call, *path, key))
    for call in [one for one in kept if one.tool == "hand_over"][-1:]:
        yield Output("report", "string", texts.part_of(call, "file", "name"))
