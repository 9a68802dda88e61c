"""Tests and their results, as the page and the command see them."""

from datetime import datetime
from typing import Literal, Self

from pydantic import BaseModel, Field, computed_field

from dabhand.skills.inspection.report import Finding
from dabhand.storage.rows import now

NO_MODEL = "It needs a model, and none is connected."

TestOutcome = Literal["passed", "failed", "not_run"]
TestKind = Literal["trigger", "task", "script", "file"]
"""The last is a file that could not be read."""


class TestResult(BaseModel):
    key: str
    kind: TestKind
    name: str
    outcome: TestOutcome
    reasons: list[str] = []
    """Why it did not pass, in plain sentences."""
    detail: str = ""
    """For a programmer."""
    tokens: int = 0
    seconds: float = 0
    conversation: str | None = None
    """The chat of a task test that failed. Others are not kept."""
    run: str | None = None
    """Its run there, if it was kept from a trial and gave a result that could be accepted."""

    def ending(self, outcome: TestOutcome, *reasons: str) -> Self:
        return self.model_copy(update={"outcome": outcome, "reasons": list(reasons)})

    @property
    def lacks_model(self) -> bool:
        return NO_MODEL in self.reasons


class Score(BaseModel):
    """How one version, or no skill, did on the task tests."""

    of: Literal["this", "published", "none"]
    passed: int
    failed: int
    not_run: int
    tokens: int
    seconds: float
    why_not_run: str = ""

    @computed_field  # type: ignore[prop-decorator]
    @property
    def pass_rate(self) -> float | None:
        """Of those that ran."""
        ran = self.passed + self.failed
        return self.passed / ran if ran else None


class Proof(BaseModel):
    results: list[TestResult]
    dropped: list[TestResult] = []
    """The published version's tests that this one removed or changed, and would fail."""
    warnings: list[str] = []
    comparison: list[Score] = []
    is_for_publishing: bool = False
    at: datetime = Field(default_factory=now)

    @property
    def has_failed(self) -> bool:
        return any(result.outcome == "failed" for result in self.results)


class NamedProof(Proof):
    name: str
    path: str


class TestProgress(BaseModel):
    done: int = 0
    total: int = 0
    doing: str = ""


class TestEntry(BaseModel):
    key: str
    kind: TestKind
    name: str
    checks: list[str] = []
    """What it expects, in plain words."""


class SkillTests(BaseModel):
    base: str | None
    """What a change to its tests builds on. None if they cannot be changed here."""
    tests: list[TestEntry]
    problems: list[TestResult]
    proof: Proof | None
    hindrance: str | None
    """Why they cannot be run."""
    withheld: list[str]
    """What it would be allowed once published, and its tests only if an admin says so."""


class PublicationPlan(BaseModel):
    is_published: bool
    tests: int
    may_touch: list[str]
    findings: list[Finding]
    warnings: list[str]
    can_override: bool
    proof: Proof | None
    """From the last try at publishing it."""


class Publication(BaseModel):
    outcome: Literal["published", "blocked", "held"]
    """Held: it passes only because tests were removed or changed, which a person must accept."""
    proof: Proof
    number: int | None = None
    digest: str | None = None
    version: str | None = None
