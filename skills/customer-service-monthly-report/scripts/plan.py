"""Check the report's options before anything is read, and say which fields to read."""

import argparse
import json
import os
import sys
from pathlib import Path

from dabhand_kit.script import finish
from measures import RESPONSE
from options import add_options, read_options, with_settings

_FIELDS = "monthly-report-fields.json"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    add_options(parser)
    try:
        options = with_settings(read_options(parser.parse_args()))
    except ValueError as error:
        sys.exit(str(error))
    fields = Path(os.environ["SKILL_DIR"], "references/fields.json")
    if further := [one.for_extract() for one in options.measures if one.field != RESPONSE]:
        usual, fields = json.loads(fields.read_bytes()), Path(_FIELDS)
        fields.write_text(json.dumps([*usual, *further], ensure_ascii=False), encoding="utf-8")
    finish({"fields": str(fields)}, did="Worked out what to read")


if __name__ == "__main__":
    main()
