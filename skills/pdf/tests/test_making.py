import subprocess
import sys
from pathlib import Path

from pypdf import PdfReader
from running import InAFolder, lines_of, word, written

import make


def outline(*blocks, **more):
    return written("outline.json", {"blocks": list(blocks), **more})


class Making(InAFolder):
    def test_a_chart_and_a_total_come_out_and_the_same_outline_gives_the_same_bytes(self):
        (page,) = self.made("make", "report.json")
        for text in ("Travel spend", "All £4,210", "Spend in pounds", "Finance 1"):
            self.assertIn(text, page.extract_text())
        self.made("make", "report.json", to="again.pdf")
        self.assertEqual(Path("new.pdf").read_bytes(), Path("again.pdf").read_bytes())

    def test_a_long_table_repeats_its_headings_and_numbers_its_pages_across_volumes(self):
        rows = [[f"Row {n}", n] for n in range(90)]
        source = outline({"table": {"header": ["Name", "Count"], "rows": rows}})
        small = "import typesetting.press as p; p.MOST_CELLS = 120; import make; make.main()"
        path = f"import sys; sys.path.insert(0, {str(Path(make.__file__).parent)!r}); "
        command = [sys.executable, "-c", path + small, source, "--to=long.pdf"]
        subprocess.run(command, check=True, capture_output=True)
        pages = [page.extract_text().splitlines() for page in PdfReader("long.pdf").pages]
        self.assertEqual([(p[0], p[-1]) for p in pages], [("Name Count", n) for n in "123"])
        self.assertEqual([row for p in pages for row in p[1:-1]], [f"{a} {b}" for a, b in rows])

    def test_a_wide_table_turns_the_page_and_a_wider_one_is_refused(self):
        def table(columns):
            return outline({"table": {"header": ["12,345.00"] * columns, "rows": []}})

        (page,) = self.made("make", table(16))
        self.assertGreater(page.width, page.height)
        self.assertIn("60 columns is too wide", self.refusal("make", table(60)))

    def test_text_stays_text_in_any_script(self):
        texts = ['#panic("x") \\ $a$ <b> @c // ]}', "Привет, Γειά σου", "שלום עולם", "ورق أبيض"]
        self.made("make", outline(*({"paragraph": text} for text in texts)))
        self.assertEqual(lines_of("new.pdf")[:-1], texts)

    def test_letters_that_no_font_has_are_refused_and_a_symbol_is_left_out_aloud(self):
        message = self.refusal("make", outline({"paragraph": "\U00031350"}))
        self.assertRegex(message, "No font here has .* Attach a .ttf")
        self.made("make", outline({"paragraph": "Done\U0010fffd"}))
        self.assertEqual(lines_of("new.pdf")[0], "Done")
        self.assertIn("left out", self.result["tell_user"][0])

    def test_markdown_as_windows_saves_it(self):
        text = (
            "# Café\n\n3. **a**\n4. [b](https://b.example)\n\n|x|y|\n|-|-:|\n|1|2|\n\n![c](//d/e)"
        )
        Path("a.MD").write_bytes(text.replace("\n", "\r\n").encode("cp1252"))
        (page,) = self.made("make", "a.MD")
        self.assertEqual(page.extract_text(), "Café\n3. a\n4. b\nx y\n1 2\nc\n1")
        self.assertEqual([link["uri"] for link in page.hyperlinks], ["https://b.example"])
        self.assertIn("'//d/e' is not a picture", self.result["tell_user"][0])

    def test_text_keeps_clear_of_a_letterhead_on_every_page(self):
        source = written("letter.md", "Dear Sam,\n\n" + "A line.\n\n" * 40)
        pages = self.made("make", source, letterhead="letterhead.pdf")
        self.assertEqual(len(pages), 2)
        for page in pages:
            lines = [one for one in page.extract_words() if one["text"] == "line."]
            self.assertGreater(lines[0]["top"], page.rects[0]["bottom"] + 10)
            self.assertLess(lines[-1]["bottom"], word(page, "Bristol")["top"] - 20)
        self.assertIn(
            "too little room",
            self.refusal("make", source, letterhead="form.pdf", margins="200,9,90,9"),
        )

    def test_a_source_that_cannot_be_used_is_named_with_the_cause(self):
        for source, words in (
            (written("empty.md", ""), "nothing to put"),
            (written("bad.json", "{"), "not a JSON file"),
            (outline({"poem": "x"}), "Block 1 must"),
            (written("text.docx", "Just some words"), "not a Word file"),
            (written("cut.docx", "PK\3\4"), "cut short"),
            ("absent.docx", "no file 'absent.docx'"),
            ("form.pdf", "none of those"),
        ):
            with self.subTest(source):
                self.assertIn(words, self.refusal("make", source))
