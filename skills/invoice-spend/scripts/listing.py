"""The sheet that lists the invoices, and how the other sheets' formulas refer to it."""

from collections.abc import Sequence
from typing import Any

from dabhand_kit import figures
from dabhand_kit.workbook.headings import column_of
from further import further_columns
from invoices import Invoice, called
from names import named

_TABLE = "Invoices"


def listed(invoices: Sequence[Invoice], has_totals: bool) -> dict[str, Any]:
    further = further_columns()
    cells = [
        {
            named.date: one.document.values["invoice_date"],
            named.supplier: one.supplier,
            named.number: one.number,
            named.file: called(one.document),
            named.kind: "Credit note" if one.is_credit else "Invoice",
            named.due: one.document.values.get("due_date"),
            named.currency: code_of(one.currency),
            named.net: one.amounts.net,
            named.vat: one.amounts.vat,
            named.total: one.amounts.gross,
            **{column.heading: one.document.values.get(column.field) for column in further},
        }
        for one in invoices
    ]
    figures.record(c for row in cells for c in row.values() if isinstance(c, figures.Figure))
    rows = [{name: None if c is None else str(c) for name, c in row.items()} for row in cells]
    texts = [named.supplier, named.number, named.file]
    texts += [column.heading for column in further if column.type == "text"]
    money = {"format": "#,##0.00", "total": "sum" if has_totals else None}
    return {
        "table": _TABLE,
        "data": {"rows": rows, "text": texts, "decimal_mark": "."},
        "columns": dict.fromkeys((named.net, named.vat, named.total), money),
    }


def code_of(currency: str) -> str:
    return currency or "Not shown"


def column(heading: str) -> str:
    return column_of(_TABLE, heading)
