"""Check the invoices that `extract` read, total them, and write the workbook's spec."""

import argparse
import json
import sys
from pathlib import Path

from answer import message, totals_of
from currencies import currency_of
from dabhand_kit import figures
from dabhand_kit.script import finish
from dabhand_kit.wording import as_file_name
from further import further_columns
from names import named
from period import Period
from sorting import sort
from workbook import spec_of

_SPEC = Path("invoice-spend.json")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("extracted")
    parser.add_argument("--month")
    parser.add_argument("--through")
    parser.add_argument("--currency", default="")
    parser.add_argument("--leave-out", nargs="*", action="extend", default=[])
    options = parser.parse_args()
    documents = figures.load(options.extracted, everything=True)
    sought = json.loads(Path(options.extracted).read_bytes()).get("fields", [])
    if unread := [one.heading for one in further_columns() if one.field not in sought]:
        sys.exit(f"{', '.join(unread)} must be read first: run scripts/plan.py, and then extract.")
    try:
        period = Period.of(options.month, options.through)
        found = sort(documents, period, _currency(options.currency.strip()), options.leave_out)
    except ValueError as error:
        sys.exit(str(error))
    judged = [document.file for document in documents]
    if found.review:
        finish({"totals": None}, did="Checked the invoices", review=found.review, cleared=judged)
    if not found.invoices:
        within = f" for {period}" * (period != Period())
        sys.exit(f"These files hold no invoice{within}. Check which files and months you gave.")

    period, totals = period.round([one.day for one in found.invoices]), totals_of(found.invoices)
    _SPEC.write_text(json.dumps(spec_of(found, period), ensure_ascii=False), encoding="utf-8")
    workbook = f"{as_file_name(named.file_name)}, {period}.xlsx"
    result = {
        "totals": [
            {
                "currency": one.currency or None,
                "invoices": str(one.invoices),
                "spend": str(one.spend),
            }
            for one in totals
        ],
        "message": message(found, totals, period),
        "args": [str(_SPEC), workbook],
        "workbook": workbook,
    }
    finish(result, did="Checked and totalled the invoices", cleared=judged)


def _currency(given: str) -> str:
    code = currency_of(given, "", "")
    if code is None or (given and not code):
        raise ValueError(f"'{given}' is not a currency. Give its code, such as GBP.")
    return code


if __name__ == "__main__":
    main()
