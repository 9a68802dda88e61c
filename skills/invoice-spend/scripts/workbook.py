"""The workbook, as a spec for the skill `xlsx`. Every total in it is a live formula."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from decimal import Decimal
from typing import Any

from dabhand_kit import figures
from invoices import Invoice, called
from period import Period
from sorting import Sorted

TITLE = "Spend from invoices"

_MONEY = '#,##0.00;-#,##0.00;"–"'
_ON_AN_AXIS = "#,##0"
_MOST_CHARTED = 10
_FIRST_ROW = 4
"""Of data, below a title and the headings."""


def spec_of(found: Sorted, period: Period) -> dict[str, Any]:
    invoices = found.invoices
    currencies = currencies_of(invoices)
    suppliers = ranked(invoices, currencies)
    sheets = [
        _summary(invoices, currencies, period),
        _by_supplier(suppliers, currencies),
        _by_month(period, currencies),
        _listed(invoices, len(currencies) == 1),
    ]
    if found.not_counted:
        rows = [{"File": called(document), "Why": why} for document, why in found.not_counted]
        sheets.append({"name": "Not counted", "data": {"rows": rows, "text": ["File"]}})
    charted = len({one.supplier for one in invoices if one.currency == currencies[0]})
    chart = _supplier_chart(charted, currencies)
    return {"sheets": sheets, "changes": [{"add_chart": chart}]}


def currencies_of(invoices: Sequence[Invoice]) -> list[str]:
    """The commonest first."""
    counts = Counter(one.currency for one in invoices)
    return sorted(counts, key=lambda code: (-counts[code], code))


def ranked(invoices: Sequence[Invoice], currencies: list[str]) -> list[str]:
    """Suppliers by their first currency, and then by spend in it."""
    spend: dict[tuple[int, str], Decimal] = defaultdict(Decimal)
    for one in invoices:
        spend[currencies.index(one.currency), one.supplier] += one.amounts.gross.value
    order = sorted(spend, key=lambda key: (key[0], -spend[key], key[1]))
    return [*dict.fromkeys(supplier for _, supplier in order)]


def _summary(invoices: Sequence[Invoice], currencies: list[str], period: Period) -> dict[str, Any]:
    def summed(column: str) -> dict[str, str]:
        formula = f"=SUMIFS(Invoices[{column}],Invoices[Currency],[@Currency])"
        return {"formula": formula, "format": _MONEY}

    columns = {
        "Invoices": {"formula": "=COUNTIFS(Invoices[Currency],[@Currency])", "format": "#,##0"},
        "Net": summed("Net"),
        "VAT": summed("VAT"),
    }
    if any(one.amounts.net is None for one in invoices):
        formula = "=ROUND([@Total]-[@Net]-[@VAT],2)"
        columns["With no VAT shown"] = {"formula": formula, "format": _MONEY}
    return {
        "name": "Summary",
        "title": f"{TITLE}, {period}",
        "data": [{"Currency": _code(currency)} for currency in currencies],
        "columns": columns | {"Total": summed("Total")},
    }


def _by_supplier(suppliers: list[str], currencies: list[str]) -> dict[str, Any]:
    # SUMIFS would take a * or a > in a name for part of a condition.
    theirs = "(Invoices[Supplier]=[@Supplier])"
    count = {"formula": f"=SUMPRODUCT(--{theirs})", "format": "#,##0", "total": "sum"}
    spend = f'=SUMPRODUCT({theirs}*(Invoices[Currency]="{{}}"),Invoices[Total])'
    return {
        "name": "By supplier",
        "title": "Spend by supplier",
        "data": {"rows": [{"Supplier": name} for name in suppliers], "text": ["Supplier"]},
        "columns": {"Invoices": count, **_for_each(currencies, spend)},
    }


def _by_month(period: Period, currencies: list[str]) -> dict[str, Any]:
    within = 'Invoices[Date],">="&[@Month],Invoices[Date],"<"&EDATE([@Month],1)'
    spend = f'=SUMIFS(Invoices[Total],Invoices[Currency],"{{}}",{within})'
    return {
        "name": "By month",
        "title": "Spend by month",
        "data": [{"Month": month.isoformat()} for month in period.months],
        "columns": {"Month": {"format": "mmm yyyy"}, **_for_each(currencies, spend)},
        "charts": [
            {
                "labels": "Month",
                "values": _heading(one),
                "title": f"{_heading(one)} by month",
                "format": _ON_AN_AXIS,
            }
            for one in currencies
        ],
    }


def _listed(invoices: Sequence[Invoice], has_totals: bool) -> dict[str, Any]:
    cells = [
        {
            "Date": one.document.values["invoice_date"],
            "Supplier": one.supplier,
            "Number": one.number,
            "File": called(one.document),
            "Kind": "Credit note" if one.is_credit else "Invoice",
            "Due": one.document.values.get("due_date"),
            "Currency": _code(one.currency),
            "Net": one.amounts.net,
            "VAT": one.amounts.vat,
            "Total": one.amounts.gross,
        }
        for one in invoices
    ]
    figures.record(c for row in cells for c in row.values() if isinstance(c, figures.Figure))
    rows = [{name: None if c is None else str(c) for name, c in row.items()} for row in cells]
    money = {"format": "#,##0.00", "total": "sum" if has_totals else None}
    return {
        "name": "Invoices",
        "data": {"rows": rows, "text": ["Supplier", "Number", "File"], "decimal_mark": "."},
        "columns": dict.fromkeys(("Net", "VAT", "Total"), money),
    }


def _supplier_chart(suppliers: int, currencies: list[str]) -> dict[str, Any]:
    last = _FIRST_ROW + min(suppliers, _MOST_CHARTED) - 1
    which = "largest suppliers" if suppliers > _MOST_CHARTED else "supplier"
    return {
        "sheet": "By supplier",
        "kind": "horizontal",
        "labels": f"A{_FIRST_ROW}:A{last}",
        "values": f"C{_FIRST_ROW}:C{last}",
        "title": f"{_heading(currencies[0])} by {which}",
        "format": _ON_AN_AXIS,
        "at": f"Summary!A{_FIRST_ROW + len(currencies) + 1}",
    }


def _for_each(currencies: list[str], formula: str) -> dict[str, dict[str, str]]:
    return {
        _heading(one): {"formula": formula.format(_code(one)), "format": _MONEY, "total": "sum"}
        for one in currencies
    }


def _heading(currency: str) -> str:
    return f"Spend in {currency}" if currency else "Spend"


def _code(currency: str) -> str:
    return currency or "Not shown"
