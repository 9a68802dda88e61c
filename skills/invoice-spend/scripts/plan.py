"""Say which fields to read: the usual ones, and those of any further columns."""

import json
from pathlib import Path

from dabhand_kit.script import finish
from further import FIELDS, further_columns, usual_fields

_WITH_FURTHER = Path("invoice-spend-fields.json")


def main() -> None:
    path, usual = FIELDS, {field["name"]: field for field in usual_fields()}
    if more := {
        one.field: one.for_extract() for one in further_columns() if one.field not in usual
    }:
        path = _WITH_FURTHER
        path.write_text(json.dumps([*(usual | more).values()], ensure_ascii=False), "utf-8")
    finish({"fields": str(path)}, did="Worked out what to read")


if __name__ == "__main__":
    main()
