"""The fields that `extract` is asked for, as a model or a skill writes them."""

from typing import Annotated, Literal, Self, TypeVar

from pydantic import AfterValidator, Field, StringConstraints, model_validator
from pydantic.json_schema import SkipJsonSchema

from dabhand.tools.tool import Arguments
from dabhand_kit.reading import fields as kit

Name = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=60)]


class _Described(Arguments):
    name: Name
    description: str = Field("", max_length=1000)
    """Exactly what is wanted, and what could be mistaken for it."""
    labels: list[Name] = Field(default_factory=list, max_length=100)
    """What documents call it."""
    whole: bool = False
    """True for a count."""
    thousands: bool = False
    """True for an amount that never has three decimals, so that 1,204 is not 1.204."""
    required: bool = True
    """A document that lacks a required field goes to review."""
    of_range: Literal["first", "last"] | None = None
    """For a date: which day to take from a range."""


class Column(_Described):
    type: Literal["number", "date", "text"]

    def for_kit(self) -> kit.Field:
        return kit.Field(**{**self.model_dump(), "labels": tuple(self.labels)})


class FieldSpec(_Described):
    type: Literal["number", "date", "text", "list"]
    columns: list[Column] = Field(default_factory=list, max_length=20)
    """For a list: the fields of each record."""
    places: SkipJsonSchema[list[kit.Place]] = Field(default_factory=list, max_length=20)
    """The wizard writes these, and a model has no use for them."""

    @model_validator(mode="after")
    def _lists_have_columns(self) -> Self:
        if (self.type == "list") != bool(self.columns):
            raise ValueError(f"'{self.name}': a list needs columns, and no other type has them")
        _distinct(self.columns)
        return self

    def for_kit(self) -> kit.Field:
        columns = tuple(column.for_kit() for column in self.columns)
        lists = {"labels": tuple(self.labels), "columns": columns, "places": tuple(self.places)}
        return kit.Field(**{**self.model_dump(), **lists})


D = TypeVar("D", bound=_Described)


def _distinct(fields: list[D]) -> list[D]:
    if len({field.name for field in fields}) < len(fields):
        raise ValueError("two fields have the same name")
    return fields


FieldSpecs = Annotated[
    list[FieldSpec], Field(min_length=1, max_length=40), AfterValidator(_distinct)
]


def spoken(field: kit.Field) -> str:
    return field.name.replace("_", " ")
