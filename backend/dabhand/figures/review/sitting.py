"""One run's review at one moment."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from dabhand.errors import BadInput, NotFound, suggest
from dabhand.figures.review.bench import Bench
from dabhand.figures.review.cases import case_of
from dabhand.figures.review.decision import Decision
from dabhand.figures.review.matters import Matter
from dabhand.figures.review.schemas import Action, Review
from dabhand.figures.review.standing import Standing
from dabhand.wording import listed


@dataclass(frozen=True)
class Sitting:
    standing: Standing
    matters: Sequence[Matter]
    since: Sequence[Decision]
    """What has been decided since the run ended."""

    @cached_property
    def review(self) -> Review:
        run, standing = self.standing.run, self.standing
        cases = [case_of(one, run.id, self.since, standing.can_omit) for one in self.matters]
        return Review(run=run.id, conversation=run.conversation, cases=cases, next=standing.next)

    def bench(self, name: str, case: str | None = None, action: Action | None = None) -> Bench:
        """For the case that has this file or gap, and allows this."""
        cases = [
            (matter, one, [file.name for file in one.files] or [one.name])
            for matter, one in zip(self.matters, self.review.cases, strict=True)
            if case in (None, one.id)
        ]
        known = {name for *_, names in cases for name in names}
        in_folders = [one for one in known if one.endswith(f"/{name}")]
        if name not in known and len(in_folders) != 1:
            raise NotFound(f"'{name}' is not in this review. {suggest(name, known)}")
        name = name if name in known else in_folders[0]
        having = [(matter, one) for matter, one, names in cases if name in names]
        for matter, one in sorted(having, key=lambda pair: pair[1].settled):
            is_for_a_gap = action == "leave_out" and not one.files and "accept" in one.actions
            if action is None or action in one.actions or is_for_a_gap:
                return Bench(self.standing.run, matter, name)
        moves = [*(one.replace("_", " ") for one in having[0][1].actions), "supply another file"]
        raise BadInput(f"That cannot be done with '{name}'. The choices are: {listed(moves, 9)}.")
