"""A saved workflow's test: on the chat's own inputs, it must give the chat's figures."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import partial
from posixpath import basename, splitext

from dabhand.accounts.caller import Caller
from dabhand.authoring.proof.cases import Check, FigureIs, HasText, MakesFile, TaskTest
from dabhand.authoring.proof.judging.evidence import Gatherer
from dabhand.authoring.proof.judging.figures import NUMBER, worth_checking
from dabhand.authoring.proof.keeping.expecting import expecting
from dabhand.authoring.proof.suite import INPUTS, with_task_test
from dabhand.authoring.saving.building import Built
from dabhand.authoring.saving.chat import Chat, texts_in
from dabhand.authoring.saving.period import in_words
from dabhand.conversations.paths import DRIVE, on_drive
from dabhand.documents.drive import Drive
from dabhand.errors import Conflict
from dabhand.figures.handing.checked import Checked
from dabhand.skills.contents import Contents, SkillFile
from dabhand.storage.blobs import Blobs
from dabhand_kit.handing import numbers
from dabhand_kit.saved.wording import CLAUSE_END

_MOST_LINES = 10


@dataclass(frozen=True)
class Reproduction:
    gatherer: Gatherer
    drive: Drive
    blobs: Blobs

    async def test(self, caller: Caller, chat: Chat, built: Built) -> TaskTest:
        when = f" for {in_words(built.months)}" if built.months else ""
        test = TaskTest(
            name=f"Gives the chat's figures{when}",
            inputs={name: one for name, one in built.original.items() if one is not None},
            today=chat.today,
            model=False,
        )
        evidence = await self.gatherer.of_run(caller, chat.handing)
        checks: list[Check] = []
        if evidence.documents:
            of_files = replace(evidence, outputs=None, answer="", figures=Checked())
            checks = [one for one in (await expecting(test, of_files)).checks if _holds(one, built)]
            for document in evidence.documents[:1] if built.months else ():
                lines = _dated_lines(await document.text(), f"*{splitext(document.path)[1]}", built)
                had = {one.text for one in checks if isinstance(one, HasText)}
                checks += [one for one in lines if one.text not in had]
        else:
            checks = [*worth_checking(evidence.figures.traced)]
        texts = [await one.text() for one in evidence.documents] or [evidence.answer]
        gone = _left_out_of(texts, built)
        checks = [
            one
            for one in checks
            if not (isinstance(one, FigureIs) and gone.intersection(NUMBER.findall(one.equals)))
        ]
        if not checks:
            raise Conflict(
                "That reply has no file and no traced figure to check a workflow against."
            )
        return test.model_copy(update={"checks": checks, "from_trial": True})

    async def inputs(self, caller: Caller, chat: Chat, built: Built) -> dict[str, SkillFile]:
        """As they were then. Where the model picked among files, the workflow must pick too."""
        sources = built.sources
        blobs = {path: chat.documents[path].blob for path in (*sources.data, *sources.elsewhere)}
        if built.are_listed:
            others = {
                path: one.blob for path, one in chat.documents.items() if path not in sources.assets
            }
            if sources.is_on_drive:
                seen = "\n".join(text for call in chat.calls for text in texts_in(call.result))
                copies = await self.drive.copies(caller, [on_drive(sources.folder)])
                others = {f"{DRIVE}/{p}": blob for p, blob in copies.items() if basename(p) in seen}
            blobs = others | blobs
        return {
            path: SkillFile(blob.size, partial(self.blobs.read, blob))
            for path, blob in blobs.items()
        }


def with_its_test(contents: Contents, test: TaskTest, files: Mapping[str, SkillFile]) -> Contents:
    """It blocks, and raises `TooLarge` if the documents do not fit."""
    folder = f"{INPUTS}/1"
    tops = sorted({f"{folder}/{path.partition('/')[0]}" for path in files})
    contents = contents.changed({f"{folder}/{path}": file for path, file in files.items()})
    contents = with_task_test(contents, test.model_copy(update={"files": tops}))
    contents.require_within_limits()
    return contents


def figures_in(test: TaskTest) -> list[Check]:
    """The checks that compare a number."""
    return [
        one
        for one in test.checks
        if isinstance(one, FigureIs)
        or (isinstance(one, HasText) and any(numbers.figures_in(one.text)))
    ]


def _dated_lines(text: str, file: str, built: Built) -> list[HasText]:
    """Those that name the month, such as its title."""
    assert built.months
    lines = (line for line in dict.fromkeys(text.splitlines()[:200]) if len(line) < 200)
    slotted = {line: built.months.slotted(line) for line in lines}
    dated = (line for line, new in slotted.items() if "⟦month_name" in new and "⟦today" not in new)
    return [one for line in dated if _holds(one := HasText(text=line, file=file), built)][
        :_MOST_LINES
    ]


def _left_out_of(texts: Iterable[str], built: Built) -> set[str]:
    """The numbers that stand only in wording that is left out. A short one may recur by chance."""
    text, gone = " ".join(" ".join(texts).replace("**", "").split()), set[str]()
    for sentence in built.left_out:
        first = CLAUSE_END.split(sentence)[0]
        kept = first if any(one.startswith(f"{first}.") for one in built.repeated) else ""
        head, rest = (re.escape(x).replace("…", ".{1,60}?") for x in (kept, sentence[len(kept) :]))
        pattern = re.compile(rf"({head})({rest})(?![.,]?\w)")
        if any(map(str.isalpha, sentence)):
            gone |= {one for _, words in pattern.findall(text) for one in NUMBER.findall(words)}
            text = pattern.sub(r"\1", text)
    return gone - {one for one in NUMBER.findall(text) if len(one) > 3}


def _holds(check: Check, built: Built) -> bool:
    """Not of a line that had something left out, nor of a number that only the chat was told."""
    if not isinstance(check, HasText):
        return isinstance(check, FigureIs | MakesFile)
    line = " ".join(check.text.replace("**", "").split())
    return not any(
        part.strip() in line
        for one in built.left_out
        for part in one.split("…")
        if part.strip(" .")
    )
