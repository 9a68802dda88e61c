"""A recipe's values as the fields that `extract` reads."""

from dabhand_kit.reading.fields import Field, Place
from dabhand_kit.reports.parts import ReportValue


def field_of(value: ReportValue) -> Field:
    return Field(
        name=value.id,
        type="number" if value.is_number else "date" if value.kind == "date" else "text",
        description=" ".join([f"{value.name}.", *map(_in_words, value.places[:3])]),
        places=value.places,
        labels=value.labels,
        required=value.required,
        whole=value.kind == "count",
        thousands=value.kind == "number",
        of_range=value.of_range if value.kind == "date" else None,
    )


def _in_words(place: Place) -> str:
    parts = {"in the row": place.row, "under": place.column, "after": place.before}
    return f"In a sample it stood {' '.join(f'{how} “{it}”' for how, it in parts.items() if it)}."
