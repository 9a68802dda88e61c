import csv
import io
import unittest

import sheet
from checks import check
from contents import Contents
from dabhand_kit.reading.document import Line
from dabhand_kit.values import decimal_mark_of
from tables import arrange


def contents(*pages, file="a.pdf"):
    """Each page is its lines, parted by " / ". A row's cells are parted by "|"."""
    lines = [
        Line(f"page {page}, line 1", text, *((tuple(text.split("|")), page) if "|" in text else ()))
        for page, texts in enumerate(pages, 1)
        for text in texts.split(" / ")
    ]
    rows, tables = arrange(lines)
    for table in tables:
        check(table, decimal_mark_of(cell for row in rows for cell in row.cells))
    return Contents(file, rows, len(pages), len(tables))


def records(*files):
    return list(csv.DictReader(io.StringIO(sheet.write(files).decode("utf-8-sig"))))


class Checks(unittest.TestCase):
    def test_tables_that_add_up_raise_no_doubt(self):
        for pages in (
            ["Item|Sum / a|1,200.50 / b|(0.50) / Total|1,200.00"],
            ["Posten|Betrag / a|1.200 / b|0,50 / Gesamt|1.200,50"],
            ["Item|Sum / a|60 / b|40 / Subtotal|100 / Discount|10 / VAT 20%|18 / Total due|108"],
            ["Item|Sum / a|60 / b|60 / of which VAT|20 / Total incl. VAT|120"],
            ["Area|N / a|1 / b|2 / Total North|3 / c|4 / d|5 / Total South|9 / Grand total|12"],
            ["Supplier|Paid / a|5 / Total Energies|7 / b|1 / Total|13"],
            ["Team|Calls|Average wait|Share / a|1|10|33% / b|2|40|66% / Total|3|30|100%"],
            [
                "Item|Sum / a|1 / b|2 / Carried forward|3",
                "Item|Sum / Brought forward|3 / c|4 / Total|7",
            ],
            ["Item|Qty|Sum / a|1|5 / b|1|5 / Page 1", "c|1|5 / Total|3|15"],
            ["Item|Qty|Sum / a|1|5.00 / b|2|5.00 / Subtotal: £10.00 / Tax: £2.00 / Total: £12.00"],
            ["Metric|Value / Tickets|90 / Reopened|4 / Total escalations|7"],
            ["Date|Out|In|Balance / 1 May|5||95 / 2 May||10|105 / 3 May|1||104 / Total|6|10|104"],
        ):
            with self.subTest(pages):
                found = contents(*pages)
                self.assertEqual((found.problems, found.tables), ([], 1))

    def test_each_fault_is_named_once_with_its_page(self):
        for pages, problem in (
            (
                ["Item|Sum / a|1.10 / b|2 / TOTAL|3.11"],
                "is 3.11, but the rows above add up to 3.10",
            ),
            (
                ["Item|Sum / a|1 / b|2", "Item|Sum / c|4 / Total|8"],
                "page 2: “Total” under Sum is 8",
            ),
            (["Item|Sum / a|1 / b|2 / Subtotal|4 / Tax|1 / Total|5"], "“Subtotal” under Sum is 4"),
            (["Item|Sum / a|9 / b|1 / Subtotal|10 / VAT|2 / Total|10"], "add up to 12"),
            (["Area|N / a|1 / b|2 / Total North|4 / c|4 / Total South|4"], "“Total North”"),
            (["Item|Qty|Sum / a|1|5.00 / b|2|5.00 / Total: 11.00"], "add up to 10.00"),
            (["品名|金額 / a|1 / b|2 / 合計|4"], "“合計” under 金額 is 4"),
            (["Item|Qty|Sum / a|1|5 / b|1|5|9 / c|1|5"], "4 cells stand under 3 headings"),
            (["Item|Qty|Sum / a|1|5 / b|1 / c|1|5"], "the row “b” has no Sum"),
            (["Item|Qty|Sum / a|1|5 / b|tbc|5 / c|1|5"], "“tbc” under Qty is not a number"),
        ):
            with self.subTest(pages):
                (found,) = contents(*pages).problems
                self.assertIn(problem, found)


class Sheet(unittest.TestCase):
    def test_like_columns_line_up_and_no_heading_takes_anothers_place(self):
        first = contents("Item|Sum|Sum|Status / a|1|2|paid")
        second = contents("Hello / SUM|item / 3|b", file="b.pdf")
        _, a, hello, _, b = records(first, second)
        self.assertEqual(
            [a[name] for name in ("Sum", "Sum (2)", "Status", "Status (2)")],
            ["1", "2", "ok", "paid"],
        )
        self.assertEqual(
            (b["File"], b["Item"], b["Sum"], hello["Text"]), ("b.pdf", "b", "3", "Hello")
        )

    def test_no_text_becomes_a_formula_and_numbers_stay_numbers(self):
        found = contents("@who|Sum / =1+1|-12.50 / +cmd|-1+1 / a;=b|+3", file="=a.pdf")
        rows = [(row["File"], row["'@who"], row["Sum"]) for row in records(found)[1:]]
        self.assertEqual(
            rows,
            [
                ("'=a.pdf", "'=1+1", "-12.50"),
                ("'=a.pdf", "'+cmd", "'-1+1"),
                ("'=a.pdf", "a; =b", "+3"),
            ],
        )
