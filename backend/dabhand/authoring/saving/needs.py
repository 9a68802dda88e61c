"""Which calls the report rests on, by files, figures and values. The rest were dead ends."""

import re
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from posixpath import basename, dirname, splitext

from dabhand.authoring.saving.chat import CODE, Chat, Done
from dabhand.authoring.saving.offers import taken_by
from dabhand.workflows.running.finished import RUN_WORKFLOW
from dabhand_kit.saved.printed import ID

_TYPED_ID = re.compile(r"""\{\{\s*(f\d+)\s*[:}]|["'](f\d+)["']""")
_NAMING_OTHERS = (".json", ".md", ".html", ".py", ".sh", ".txt", ".yaml", ".yml", ".tex")
"""A file of these kinds may name further files, as an outline names its pictures."""


def ids_typed_in(text: str, chat: Chat) -> list[str]:
    ids = (one or other for one, other in _TYPED_ID.findall(text))
    return [id for id in dict.fromkeys(ids) if id in chat.figures]


def shower_of(id: str, chat: Chat, call: Done | None) -> Done | None:
    """The step in whose output the model saw a figure."""
    return next((one for one in chat.before(call) if id in _shown_by(one)), None)


def own_text(chat: Chat, call: Done | None) -> str:
    """Less what it quotes from earlier results."""
    text = call.text if call else chat.answer
    for key, offer in taken_by(chat, call).items():
        text = text.replace(key, " ") if offer.can_be_quoted else text
    return text


def names(text: str, path: str) -> bool:
    """By its name, as a module, by its folder, or by a pattern such as `*.png` or `{team}.png`."""
    stem, ending = splitext(basename(path))
    spellings = [rf"(?<![\w-]){re.escape(basename(path))}(?!\w)"]
    if ending == ".py":
        spellings.append(rf"\b(?:import|from) {re.escape(stem)}\b")
    if folder := dirname(path):
        spellings.append(rf"(?<![\w-]){re.escape(folder)}/?(?:[\"'*{{]|$)")
    if re.search("|".join(spellings), text, re.MULTILINE):
        return True
    start = r"""(?:([\w-]*)\*|["'/]([^"'/\n{}%]*)(?:\{[^{}]*\}|%s))"""
    found = re.findall(rf"""{start}[^"'/\n]*?{re.escape(ending)}\b""", text)
    patterns = (one or other for one, other in found)
    is_by_ending = f'"{ending}"' in text.replace("'", '"')
    return bool(ending) and (is_by_ending or any(map(stem.startswith, patterns)))


@dataclass(frozen=True)
class Needs:
    chat: Chat
    overwritten: Mapping[Done, Collection[str]]
    """What each piece of Python writes afresh."""

    def kept(self, more: Collection[Done]) -> list[Done]:
        """What gave the user something, `more`, and all that these rest on."""
        kept, waiting = set[Done](), [*self._endings(), *more]
        while waiting:
            if (call := waiting.pop()) not in kept:
                kept.add(call)
                waiting += self._of(call)
        return sorted(kept, key=lambda one: one.number)

    def _endings(self) -> Iterator[Done]:
        """The last hand-over of each file, and the last of effects that are alike."""
        chat, done = self.chat, set[tuple[str, str]]()
        first = next((x.number for x in chat.calls if x.run == chat.handing.id), len(chat.calls))
        for call in chat.before(None):
            is_giving = call.tool in ("hand_over", RUN_WORKFLOW) and call.run == chat.handing.id
            if is_giving or (call.is_an_effect and call.number >= first):
                what = call.arguments.get("skill") if call.inner else call.text
                if (key := (call.tool, str(what))) not in done:
                    done.add(key)
                    yield call

    def _of(self, call: Done) -> Iterator[Done]:
        yield from (offer.call for offer in taken_by(self.chat, call).values())
        for id in ids_typed_in(own_text(self.chat, call), self.chat):
            yield from filter(None, [shower_of(id, self.chat, call)])
        if call.tool != "write_file":
            yield from self.writers(call.text, call)

    def writers(self, text: str, call: Done | None) -> list[Done]:
        """Of the files that it reads."""
        latest = {path: one for one in reversed(self.chat.before(call)) for path in one.written}
        unread = {path for path in latest if not (call and self._replaces(call, path))}
        writers, texts = [], [(text, list[str]())]
        for text, own in texts:
            for path in sorted(path for path in unread if path not in own and names(text, path)):
                unread.remove(path)
                writers.append(writer := latest[path])
                if path.endswith(_NAMING_OTHERS) and call and call.get("exit_code") is not None:
                    # Code that wrote an outline read files too, which are its own affair.
                    texts.append((writer.text, writer.written))
        return writers

    def _replaces(self, call: Done, path: str) -> bool:
        if path not in call.written or call.tool == "edit_file":
            return False
        if call.tool in CODE:
            appends = re.search(rf"(?:>>|<|-i\b.*)\s*[\"']?{re.escape(path)}", call.text)
            is_redirected = re.search(rf">\s*[\"']?{re.escape(path)}", call.text) and not appends
            is_unnamed = basename(path) not in call.text
            return bool(is_redirected) or is_unnamed or path in self.overwritten.get(call, ())
        # A script that once made this file from nothing does not need it to be there.
        first = next(one for one in self.chat.calls if not one.failed and path in one.written)
        return all(
            first.arguments.get(key) == call.arguments.get(key) for key in ("skill", "script")
        )


def _shown_by(call: Done) -> set[str]:
    return {one or other for one, other in ID.findall(call.printed)}
