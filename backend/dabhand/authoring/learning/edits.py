"""What a lesson would change.

It is stored as an edit and not as a result, so that several can wait at once, and so that one can
join a person's unpublished draft and leave their work as it is. Applying one blocks.
"""

from functools import partial
from typing import Annotated, Any, Literal, Self

from pydantic import BaseModel, Field

from dabhand.authoring.learning.context import CONTEXT, as_contents, text_in
from dabhand.authoring.learning.parts import marks_of, skill_of
from dabhand.errors import Conflict
from dabhand.skills.contents import Contents, SkillFile
from dabhand.skills.front_matter.packing import packed
from dabhand.skills.front_matter.splicing import with_body, with_keys
from dabhand.skills.front_matter.writing import skill_text
from dabhand.skills.standard import faults
from dabhand.storage.blobs import Blob, Blobs
from dabhand.text import decode
from dabhand.wording import listed


class StoredFile(BaseModel):
    blob: Blob
    executable: bool = False

    @classmethod
    def of(cls, file: SkillFile, blobs: Blobs) -> Self:
        return cls(blob=blobs.put(file.read()), executable=file.executable)

    def opened(self, blobs: Blobs) -> SkillFile:
        return SkillFile(self.blob.size, partial(blobs.read, self.blob), self.executable)


class Replacement(BaseModel):
    """Of all its files. With none, it is a removal."""

    kind: Literal["replacement"] = "replacement"
    files: dict[str, StoredFile] = {}

    def applied(self, name: str, before: Contents | None, blobs: Blobs) -> Contents | None:
        files = {path: file.opened(blobs) for path, file in self.files.items()}
        return Contents(files) if files else None


class ContextEdit(BaseModel):
    kind: Literal["context"] = "context"
    text: str
    replacing: str | None

    def applied(self, name: str, before: Contents | None, blobs: Blobs) -> Contents | None:
        old, new = text_in(before), self.text.strip()
        if not (passage := (self.replacing or "").strip()):
            return before if f"\n{new}\n" in f"\n{old}\n" else as_contents(f"{old}\n{new}")
        if not new and f"\n{passage}\n" in f"\n{old}\n":
            return as_contents(f"\n{old}\n".replace(f"\n{passage}\n", "\n", 1))
        return as_contents(_replaced(old, passage, new, CONTEXT))


class SkillEdit(BaseModel):
    kind: Literal["skill"] = "skill"
    description: str | None
    triggers: list[str] | None
    instructions: str | None
    replacing: str | None
    files: dict[str, StoredFile | None]
    seen: dict[str, str]
    """The marks of the skill as the agent knew it. It may overwrite only what is still so."""

    def applied(self, name: str, before: Contents | None, blobs: Blobs) -> Contents:
        if self.seen and before is None:
            raise Conflict(f"The skill {name} has been removed.")
        now = marks_of(before, name)
        if moved := [part for part in self._overwritten if now.get(part) != self.seen.get(part)]:
            raise Overwrites(f"It would undo someone's change to the {listed(moved)} of {name}.")
        files = {path: file.opened(blobs) if file else None for path, file in self.files.items()}
        if before is None:
            text = skill_text(packed({"name": name, **self._keys}), self.instructions or "")
            return Contents.of({"SKILL.md": text.encode()}).changed(files)
        if self._keys or self.instructions is not None:
            before = before.changed({before.instructions_path: self._rewritten(name, before)})
        return before.changed(files)

    @property
    def _keys(self) -> dict[str, Any]:
        return self.model_dump(include={"description", "triggers"}, exclude_none=True)

    @property
    def _overwritten(self) -> list[str]:
        whole = ["instructions"] if self.instructions is not None and not self.replacing else []
        return [*self._keys, *whole, *(f"file {path}" for path in self.files)]

    def _rewritten(self, name: str, before: Contents) -> bytes:
        original = before.files[before.instructions_path].read()
        skill, text, keys = skill_of(before, name), decode(original), self._keys
        body, new = skill.body, self.instructions
        if new is not None and not self.replacing:
            body, keys["steps"] = new, None
        elif self.replacing and any(self.replacing in step for step in skill.steps):
            steps = _replaced("\0".join(skill.steps), self.replacing, new or "", name)
            keys["steps"] = list(filter(None, steps.split("\0")))
        elif self.replacing:
            body = _replaced(body, self.replacing, new or "", name)
        text = with_keys(with_body(text, body.strip()), keys)
        if faults(text.encode(), name) and not faults(original, name):
            changed = skill_of(Contents.of({"SKILL.md": text.encode()}), name)
            text = skill_text(packed(changed.keys), changed.body)
        return text.encode()


Edit = Annotated[Replacement | ContextEdit | SkillEdit, Field(discriminator="kind")]


class Overwrites(Conflict):
    pass


class NoSuchPassage(Conflict):
    pass


def _replaced(text: str, passage: str, new: str, place: str) -> str:
    if (times := text.count(passage)) != 1:
        where = f"is in {place} {times} times" if times else f"is not in {place} as it now stands"
        raise NoSuchPassage(f"The passage to be changed {where}.")
    return text.replace(passage, new)
