"""Running a saved workflow's test, and saying how that came out."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Self

from dabhand.accounts.caller import Caller
from dabhand.authoring.proof.cases import Check, HasText, TaskTest
from dabhand.authoring.proof.running.bench import Bench
from dabhand.authoring.proof.running.tasks import Task
from dabhand.authoring.proof.subject import Subject
from dabhand.authoring.saving.checking import figures_in
from dabhand.authoring.saving.draft import MONTH
from dabhand.authoring.saving.period import in_words
from dabhand.skills.contents import SkillFile
from dabhand_kit.saved.calendar import month_at, spelt
from dabhand_kit.saved.months import Months
from dabhand_kit.saved.slots import SLOT


@dataclass(frozen=True)
class Trial:
    bench: Bench
    caller: Caller
    subject: Subject
    files: Mapping[str, SkillFile]
    test: TaskTest

    def having(self, **changes: object) -> Self:
        return replace(self, test=self.test.model_copy(update=changes))

    async def faults(self) -> list[str]:
        task = Task("", self.test, self.subject.skill.name, self.files)
        model = await self.bench.models.for_caller(self.caller) if self.test.model else None
        result = await self.bench.tasks.run(self.caller, task, self.subject, model, keep=False)
        return result.reasons

    async def doubts(self, months: Months) -> list[str]:
        """If the month before gives the very same figures, the month is still fixed somewhere."""
        before = replace(months, month=month_at(months.index - 1))
        checks = [_moved(one, months, before.month) for one in figures_in(self.test)]
        inputs = {**(self.test.inputs or {}), MONTH: before.month}
        if not checks or await self.having(inputs=inputs, checks=checks).faults():
            return []
        return [
            f"On these documents it gives the same figures for {in_words(before)} as for "
            f"{in_words(months)}. The month does not choose what is counted, so give it only the "
            "documents of the month that you want."
        ]

    def verdict(self, has_failed: bool, needs_model: bool) -> str:
        ran = "It was run on the chat's own documents and date, with "
        ran += (
            "a model reading them, since rules alone could not" if self.test.model else "no model"
        )
        if has_failed:
            why = " The chat had a model read them, and rules may not. Connect one, and save again."
            lacks_one = needs_model and not self.test.model
            return f"{ran}, and did not give the chat's figures.{why * lacks_one}"
        if figures_in(self.test):
            return f"{ran}, and gave the same figures."
        return f"{ran}, and made its file, which has no figures to compare."


def _moved(check: Check, months: Months, to: str) -> Check:
    """The same numbers, in another month's words."""
    if not isinstance(check, HasText):
        return check
    text = SLOT.sub(lambda found: spelt(found[1], to, months.today), months.slotted(check.text))
    return check.model_copy(update={"text": text})
