"""The workbook, as a spec for the skill `xlsx`. Every total in it is a live formula."""

import re
from collections.abc import Callable, Sequence
from typing import Any

from dabhand_kit.workbook.headings import in_this_row
from invoices import Invoice, called
from listing import code_of, column, listed
from names import SETTINGS, named, spoken
from period import Period
from ranking import currencies_of, ranked
from sorting import Sorted

_MONEY = '#,##0.00;-#,##0.00;"–"'
_ON_AN_AXIS = "#,##0"
_MOST_CHARTED = 10
_FIRST_ROW = 4
"""Of data, below a title and the headings."""


def spec_of(found: Sorted, period: Period) -> dict[str, Any]:
    invoices, changes = found.invoices, []
    currencies = currencies_of(invoices)
    sheets = {named.summary: _summary(invoices, currencies, period)}
    if "By supplier" in SETTINGS["sheets"]:
        sheets[named.by_supplier] = _by_supplier(ranked(invoices, currencies), currencies)
        charted = len({one.supplier for one in invoices if one.currency == currencies[0]})
        if named.supplier_chart != "None":
            changes.append({"add_chart": _supplier_chart(charted, currencies)})
    if "By month" in SETTINGS["sheets"]:
        sheets[named.by_month] = _by_month(period, currencies)
    sheets[named.listed] = listed(invoices, len(currencies) == 1)
    if found.not_counted and "Not counted" in SETTINGS["sheets"]:
        rows = [{named.file: called(one), named.why: why} for one, why in found.not_counted]
        sheets[named.not_counted] = {"data": {"rows": rows, "text": [named.file]}}
    return {
        "sheets": [{"name": _tab(name), **one} for name, one in sheets.items()],
        "changes": changes,
    }


def _summary(invoices: Sequence[Invoice], currencies: list[str], period: Period) -> dict[str, Any]:
    its_own = f"{column(named.currency)},{in_this_row(named.currency)}"

    def summed(heading: str) -> dict[str, str]:
        return {"formula": f"=SUMIFS({column(heading)},{its_own})", "format": _MONEY}

    columns = {
        named.count: {"formula": f"=COUNTIFS({its_own})", "format": "#,##0"},
        named.net: summed(named.net),
        named.vat: summed(named.vat),
    }
    if any(one.amounts.net is None for one in invoices):
        rest = "-".join(map(in_this_row, (named.total, named.net, named.vat)))
        columns[named.unsplit] = {"formula": f"=ROUND({rest},2)", "format": _MONEY}
    return {
        "title": f"{named.title}, {period}",
        "data": [{named.currency: code_of(currency)} for currency in currencies],
        "columns": columns | {named.total: summed(named.total)},
    }


def _by_supplier(suppliers: list[str], currencies: list[str]) -> dict[str, Any]:
    # SUMIFS would take a * or a > in a name for part of a condition.
    theirs = f"({column(named.supplier)}={in_this_row(named.supplier)})"
    count = {"formula": f"=SUMPRODUCT(--{theirs})", "format": "#,##0", "total": "sum"}

    def spend(code: str) -> str:
        return f'=SUMPRODUCT({theirs}*({column(named.currency)}="{code}"),{column(named.total)})'

    return {
        "title": named.supplier_title,
        "data": {"rows": [{named.supplier: name} for name in suppliers], "text": [named.supplier]},
        "columns": {named.count: count, **_for_each(currencies, spend)},
    }


def _by_month(period: Period, currencies: list[str]) -> dict[str, Any]:
    day, month = column(named.date), in_this_row(named.month)
    within = f'{day},">="&{month},{day},"<"&EDATE({month},1)'

    def spend(code: str) -> str:
        return f'=SUMIFS({column(named.total)},{column(named.currency)},"{code}",{within})'

    return {
        "title": named.month_title,
        "data": [{named.month: month.isoformat()} for month in period.months],
        "columns": {named.month: {"format": "mmm yyyy"}, **_for_each(currencies, spend)},
        "charts": [
            {
                "kind": named.month_chart.lower(),
                "labels": named.month,
                "values": _heading(one),
                "title": f"{_heading(one)} by month",
                "format": _ON_AN_AXIS,
            }
            for one in currencies
            if named.month_chart != "None"
        ],
    }


def _supplier_chart(suppliers: int, currencies: list[str]) -> dict[str, Any]:
    summary = _tab(named.summary).replace("'", "''")
    last = _FIRST_ROW + min(suppliers, _MOST_CHARTED) - 1
    several = re.sub(r"(?<=[^aeiou])y$", "ie", spoken.supplier).removesuffix("s") + "s"
    which = f"largest {several}" if suppliers > _MOST_CHARTED else spoken.supplier
    return {
        "sheet": _tab(named.by_supplier),
        "kind": "pie" if named.supplier_chart == "Pie" else "horizontal",
        "labels": f"A{_FIRST_ROW}:A{last}",
        "values": f"C{_FIRST_ROW}:C{last}",
        "title": f"{_heading(currencies[0])} by {which}",
        "format": _ON_AN_AXIS,
        "at": f"'{summary}'!A{_FIRST_ROW + len(currencies) + 1}",
    }


def _for_each(currencies: list[str], formula: Callable[[str], str]) -> dict[str, dict[str, str]]:
    return {
        _heading(one): {"formula": formula(code_of(one)), "format": _MONEY, "total": "sum"}
        for one in currencies
    }


def _tab(name: str) -> str:
    """Excel lets a sheet's name hold an apostrophe, but not begin or end with one."""
    return name.strip("'")


def _heading(currency: str) -> str:
    return f"{named.spend} in {currency}" if currency else str(named.spend)
