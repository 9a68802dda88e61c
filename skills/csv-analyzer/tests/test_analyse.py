import unittest

from analyse import analyse

CLEAN = "Café,Amount\nNord,1200.5\nSud,30\nNord,4\n"


def column(*cells):
    return analyse("a.csv", "\n".join(["x;y", *(f"{cell};z" for cell in cells)]).encode())[
        "columns"
    ][0]


class Analysis(unittest.TestCase):
    def test_it_gives_each_columns_statistics(self):
        place, amount = analyse("a.csv", CLEAN.encode())["columns"]
        self.assertEqual(place["commonest"][0], {"value": "Nord", "count": 2})
        self.assertEqual((amount["sum"], amount["mean"], amount["median"]), (1234.5, 411.5, 30))

    def test_a_file_as_people_save_it_gives_the_same_result(self):
        saved = "Export;\n;\nCafé ;Amount\nNord;1.200,5\n\nSud; 30\nNord;4\nTotal;1.234,5\n"
        saved = saved.replace("\n", "\r\n")
        clean = analyse("a.csv", CLEAN.encode())["columns"]
        for encoding in ("cp1252", "utf-8-sig", "utf-16"):
            self.assertEqual(analyse("a.csv", saved.encode(encoding))["columns"], clean)

    def test_a_blank_heading_or_a_sparse_first_row_loses_no_data(self):
        result = analyse("a.csv", b",name,amount\n0,,1000\n1,b,5\n2,c,6\n3,d,7\n")
        self.assertEqual((result["rows"], result["columns"][2]["sum"]), (4, 1018))

    def test_no_total_leaves_out_a_value_that_cannot_be_read(self):
        for cells in (["1", "2", "tbc"], ["1.204", "7"], ["$1", "€2"]):
            self.assertIn("problem", column(*cells))
            self.assertNotIn("sum", column(*cells))

    def test_ids_and_percentages_get_no_total(self):
        summary = analyse("a.csv", b"Order ID,Paid,Rate\n11,1,10%\n12,2,20%\n")["summary"]
        self.assertEqual(summary.count("Total"), 1)
        self.assertIn("Mean 15%", summary)

    def test_codes_are_text_and_dates_are_dates(self):
        self.assertEqual(column("007", "12")["type"], "text")
        self.assertEqual(column("02/11/2026", "25/11/2026")["first"], "2026-11-02")
        self.assertIn("problem", column("02/11/2026", "03/11/2026"))

    def test_a_cell_cannot_break_out_of_the_summarys_table(self):
        self.assertIn(r"a\|\!\[b\](c)", analyse("a.csv", b'"a|![b](c)",d\n1,2\n')["summary"])
