"""The tests that a skill carries, as its files spell them."""

from datetime import date
from typing import Annotated, Any, Literal

from pydantic import AliasChoices, BaseModel, BeforeValidator, ConfigDict, Field, StringConstraints

from dabhand.wording import shortened

Words = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1)]

_LONGEST_TEXT = 1000
_SENTENCE_KEYS = ("text", "description", "assertion", "check", "name")


class _Check(BaseModel):
    """A misspelt key must not leave a check that holds for anything."""

    model_config = ConfigDict(frozen=True, extra="forbid", coerce_numbers_to_str=True)


class OutputIs(_Check):
    type: Literal["output"] = "output"
    name: str = ""
    """A path such as `weeks.0.tickets`. Empty for all of them."""
    equals: Any


class FigureIs(_Check):
    type: Literal["figure"] = "figure"
    name: Words
    equals: Words
    file: Words | None = None
    place: str = ""
    """The words round it, with # for each number."""


class HasText(_Check):
    type: Literal["contains", "lacks"] = "contains"
    text: Words = Field(max_length=_LONGEST_TEXT)
    file: Words | None = None
    """The answer, if there is none."""


class MakesFile(_Check):
    type: Literal["file"] = "file"
    name: Words


class AllTraced(_Check):
    type: Literal["traced"] = "traced"


class GoesToReview(_Check):
    type: Literal["review"] = "review"
    file: Words | None = None


class Fails(_Check):
    type: Literal["error"] = "error"
    text: str = Field(default="", max_length=_LONGEST_TEXT)


Check = OutputIs | FigureIs | HasText | MakesFile | AllTraced | GoesToReview | Fails


def as_list(given: object) -> list[object]:
    if given in (None, ""):
        return []
    return given if isinstance(given, list) else [given]


def _as_path(given: object) -> object:
    return given.get("path", given.get("name", given)) if isinstance(given, dict) else given


def _as_sentence(given: object) -> object:
    """Other harnesses give an assertion a name, a type and a value, which a model can read."""
    if not isinstance(given, dict):
        return given
    said = next((given[key] for key in _SENTENCE_KEYS if isinstance(given.get(key), str)), "")
    rest = [f"{key}: {value}" for key, value in given.items() if key not in (*_SENTENCE_KEYS, "id")]
    return f"{said} ({', '.join(rest)})" if said and rest else said or ", ".join(rest)


Lines = Annotated[list[Words], BeforeValidator(as_list)]
Paths = Annotated[list[Annotated[Words, BeforeValidator(_as_path)]], BeforeValidator(as_list)]
Sentences = Annotated[
    list[Annotated[Words, BeforeValidator(_as_sentence)]], BeforeValidator(as_list)
]


class TaskTest(BaseModel):
    model_config = ConfigDict(frozen=True, coerce_numbers_to_str=True)

    name: str = Field(default="", validation_alias=AliasChoices("name", "eval_name"))
    prompt: str = Field(default="", validation_alias=AliasChoices("prompt", "query", "input"))
    files: Paths = []
    inputs: dict[str, Any] | None = None
    arguments: dict[str, Any] | None = None
    answers: Lines = []
    today: date = date(2030, 1, 15)
    model: bool | None = None
    """Whether a workflow's documents are read by a model. Otherwise they are if there is one."""
    checks: list[Annotated[Check, Field(discriminator="type")]] = []
    from_trial: bool = False
    """Its checks were not written by hand, so a later trial may take its place."""
    expected_output: Sentences = []
    assertions: Sentences = []
    expectations: Sentences = Field(
        default=[], validation_alias=AliasChoices("expectations", "expected_behavior")
    )

    @property
    def title(self) -> str:
        return shortened(" ".join((self.name or self.prompt).split()), 120)

    @property
    def sentences(self) -> list[str]:
        """For a model to judge. Beside anything more exact, `expected_output` only describes."""
        said = [*self.assertions, *self.expectations]
        return said if said or self.checks else self.expected_output

    @property
    def is_for_the_agent(self) -> bool:
        return self.inputs is None and self.arguments is None

    @property
    def needs_model(self) -> bool:
        return self.is_for_the_agent or bool(self.model or self.sentences)


class TriggerTest(BaseModel):
    model_config = ConfigDict(frozen=True)

    query: Words = Field(validation_alias=AliasChoices("query", "prompt", "input"))
    should_trigger: bool

    @property
    def title(self) -> str:
        query = shortened(" ".join(self.query.split()), 120)
        return f"“{query}” {'starts' if self.should_trigger else 'does not start'} it"


class ScriptTest(BaseModel):
    """One file in `tests/`."""

    model_config = ConfigDict(frozen=True)

    path: str

    @property
    def title(self) -> str:
        return self.path
