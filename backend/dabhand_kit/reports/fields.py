"""A recipe's values as the fields that `extract` reads."""

from dabhand_kit.reading.fields import Field
from dabhand_kit.reports.parts import ReportValue


def field_of(value: ReportValue) -> Field:
    return Field(
        name=value.id,
        type="number" if value.is_number else "date" if value.kind == "date" else "text",
        description=value.name,
        labels=value.labels,
        required=value.required,
        whole=value.kind == "count",
        thousands=value.kind == "number",
        of_range=value.of_range if value.kind == "date" else None,
    )
