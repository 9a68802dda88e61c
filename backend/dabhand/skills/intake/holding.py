"""The files that have been gathered for one skill, up to its limits."""

from dataclasses import dataclass, field
from itertools import islice

from dabhand.sandbox.protocol import MB, MOST_BUNDLE_BYTES
from dabhand.skills.contents import MOST_FILES, SkillFile
from dabhand.skills.intake.archives.tree import File, Folder
from dabhand.skills.intake.limits import Budget
from dabhand.wording import listed

LIMITS = f"{MOST_FILES:,} files or {MOST_BUNDLE_BYTES // MB} MB"
_MOST_NODES = 4 * MOST_FILES


@dataclass
class Holding:
    budget: Budget
    files: dict[str, File] = field(default_factory=dict)
    """By path from the skill's folder."""
    folders: list[Folder] = field(default_factory=list)
    size: int = 0

    def take(self, path: str, node: File | Folder, without: str = "") -> list[str] | None:
        """All but what is named `without`, or nothing if it does not fit. Gives the new paths."""
        nodes = [(path, node)]
        if isinstance(node, Folder):
            start = f"{path}/" if path else ""
            nodes += [(start + rest, one) for rest, one in islice(node.walk(without), _MOST_NODES)]
        self.budget.skills_files.add(len(nodes))
        new = {at: one for at, one in nodes if isinstance(one, File) and at not in self.files}
        size = sum(file.stored.size for file in new.values())
        if (
            len(nodes) > _MOST_NODES
            or len(self.files) + len(new) > MOST_FILES
            or self.size + size > MOST_BUNDLE_BYTES
        ):
            return None
        self.budget.skills_bytes.add(size)
        self.files |= new
        self.folders += [one for _, one in nodes if isinstance(one, Folder)]
        self.size += size
        return list(new)

    def skill_files(self) -> dict[str, SkillFile]:
        return {
            path: SkillFile(file.stored.size, file.stored.read, file.executable)
            for path, file in sorted(self.files.items())
        }

    def repairs(self) -> list[str]:
        remarks = list(dict.fromkeys(one for folder in self.folders for one in folder.remarks))
        if len(remarks) > 10:
            remarks[9:] = [f"{len(remarks) - 9:,} more files and links had such faults."]
        if leftovers := sorted({name for folder in self.folders for name in folder.leftovers}):
            remarks.append(f"Left out what a computer added by itself: {listed(leftovers)}.")
        return remarks
