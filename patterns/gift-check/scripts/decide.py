"""Apply the gifts policy to one offer, and write a record of the decision."""

import argparse
import sys
from decimal import Decimal
from pathlib import Path

import docx

from dabhand_kit.script import finish, today
from dabhand_kit.values import csv_rows

POLICY = Path(__file__).parents[1] / "references" / "policy.csv"
RECORD = "Gift record.docx"


def ruling_on(worth: Decimal, *, is_cash: bool, is_tender: bool) -> tuple[str, str, str]:
    """The first rule that applies: its name, its decision and its reason."""
    applies = {"any": True, "cash": is_cash, "tender": is_tender}
    for rule, case, over, decision, reason in filter(any, csv_rows(POLICY.read_bytes())[1:]):
        if applies[case.lower()] and (not over or worth > Decimal(over)):
            return rule, decision, reason
    return "none", "Ask Compliance", "The policy does not cover it"


def write_record(facts: dict[str, str]) -> None:
    record = docx.Document()
    record.add_heading("Gift record")
    for name, fact in facts.items():
        line = record.add_paragraph()
        line.add_run(f"{name}: ").bold = True
        line.add_run(fact)
    record.save(RECORD)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--offer", required=True)
    parser.add_argument("--worth", required=True, type=Decimal)
    parser.add_argument("--cash", action="store_true")
    parser.add_argument("--tender", action="store_true")
    asked = parser.parse_args()
    if asked.worth < 0:
        sys.exit("What it is worth cannot be less than nothing. Give your best estimate.")
    rule, decision, reason = ruling_on(asked.worth, is_cash=asked.cash, is_tender=asked.tender)
    facts = {
        "Checked on": today().isoformat(),
        "Offer": " ".join(asked.offer.split()),
        "Worth": f"{asked.worth:,}",
        "Cash or a voucher": "Yes" if asked.cash else "No",
        "From a bidder": "Yes" if asked.tender else "No",
        "Decision": f"{decision}. {reason} (rule {rule}).",
    }
    write_record(facts)
    result = {"decision": decision, "rule": rule, "record": RECORD, "message": facts["Decision"]}
    finish(result, did="Applied the gifts policy")


if __name__ == "__main__":
    main()
