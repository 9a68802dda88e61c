from pathlib import Path

import pypdfium2
from pypdf import PdfReader, PdfWriter
from pypdf.generic import RectangleObject
from running import InAFolder, lines_of, word, written


class Changing(InAFolder):
    def numbered(self, name, count):
        blocks = [
            b
            for n in range(1, count + 1)
            for b in ({"heading": f"{name}{n}"}, {"page_break": True})
        ]
        self.made("make", written("a.json", {"blocks": blocks}), to=f"{name}.pdf")
        return f"{name}.pdf"

    def test_pages_are_merged_chosen_turned_and_split(self):
        def seen(name):
            return [(page.extract_text()[:2], page.rotation) for page in PdfReader(name).pages]

        a, b = self.numbered("a", 3), self.numbered("b", 2)
        self.made("pages", a, b, keep="end-1,1", delete="2", rotate="4:90")
        self.assertEqual(seen("new.pdf"), [("b2", 0), ("b1", 90), ("a3", 0), ("a1", 0), ("a1", 0)])
        parts = self.run_script("pages", a, to="part.pdf", split=2)["pdfs"]
        self.assertEqual([*map(seen, parts)], [[("a1", 0), ("a2", 0)], [("a3", 0)]])
        for options, words in (
            ({"keep": "4"}, "no page 4"),
            ({"delete": "1-3"}, "leave no page"),
            ({"keep": "one"}, "does not name pages"),
            ({"rotate": "45"}, "90, 180 or 270"),
            ({"to": a}, "would replace"),
        ):
            self.assertIn(words, self.refusal("pages", a, **options))

    def test_a_deleted_page_leaves_nothing_in_the_file(self):
        self.assertIn(b"Private note", Path("form.pdf").read_bytes())
        self.made("pages", "form.pdf", delete="2")
        self.assertNotIn(b"Private", Path("new.pdf").read_bytes())
        self.assertEqual(len(PdfReader("new.pdf").get_fields()), 6)

    def test_a_stamp_is_upright_and_in_view_on_a_turned_and_cropped_page(self):
        pdf = PdfWriter(clone_from="letterhead.pdf")
        pdf.pages[0].rotate(90).mediabox = RectangleObject([50, 100, 450, 700])
        pdf.write("turned.pdf")
        (page,) = self.made(
            "stamp", "turned.pdf", text="Page {page}/{pages}", start=7, place="bottom-right"
        )
        stamp = word(page, "7/7")
        self.assertTrue(stamp["upright"])
        self.assertAlmostEqual(page.bbox[2] - stamp["x1"], 36, delta=2)
        self.assertAlmostEqual(page.bbox[3] - stamp["bottom"], 22, delta=3)

    def test_a_watermark_leaves_the_text_readable(self):
        self.made("stamp", "letterhead.pdf", watermark="Черновик")
        self.assertEqual(lines_of("new.pdf"), [*lines_of("letterhead.pdf"), "Черновик"])

    def test_a_file_that_cannot_be_opened_is_named_with_the_cause(self):
        pdf = PdfWriter(clone_from="form.pdf")
        pdf.encrypt("open", algorithm="AES-128")
        pdf.write("locked.pdf")
        Path("cut.pdf").write_bytes(Path("form.pdf").read_bytes()[:-300])
        for name, words in (
            ("locked.pdf", "protected by a password"),
            ("cut.pdf", "cut short"),
            (written("empty.pdf", ""), "empty"),
            (written("page.pdf", "<html>Sign in</html>"), "not a PDF"),
        ):
            self.assertRegex(self.refusal("pages", name), f"'{name}' is {words}")
        self.made("pages", "locked.pdf", password="open")
        self.assertIn("the new PDF is not", self.result["tell_user"][0])


class Filling(InAFolder):
    def fields(self, name):
        return {field["name"]: field for field in self.run_script("describe", name)["fields"]}

    def test_values_are_stored_and_drawn_in_any_script(self):
        self.assertEqual(self.fields("form.pdf")["kind"]["beside"], ["Holiday", "Unpaid"])
        values = {"name": "Жанна Ğül", "team": "Finance", "kind": "Unpaid", "agreed": True}
        self.made("fill", "form.pdf", written("v.json", {"fields": values}))
        held = {
            name: one["value"] for name, one in self.fields("new.pdf").items() if "value" in one
        }
        self.assertEqual(held, values | {"office": "Private note"})
        # Flattened, a page holds only what the file itself draws for each field.
        with pypdfium2.PdfDocument("new.pdf") as pdf:
            pdf.init_forms()
            pdf[0].flatten()
            pdf.save("flat.pdf")
        self.assertIn("Full name | Жанна Ğül", lines_of("flat.pdf"))
        self.assertIn("Team | Finance", lines_of("flat.pdf"))

    def test_merged_forms_keep_their_own_values(self):
        self.made("fill", "form.pdf", written("v.json", {"fields": {"name": "Al"}}), to="al.pdf")
        self.made("pages", "al.pdf", "form.pdf")
        fields = self.fields("new.pdf")
        self.assertEqual([fields[f"form{n}.name"].get("value") for n in (1, 2)], ["Al", None])

    def test_every_wrong_value_is_named_and_nothing_is_made(self):
        wrong = {"nam": "x", "team": "IT", "agreed": "maybe", "number": "1234567"}
        message = self.refusal("fill", "form.pdf", written("v.json", {"fields": wrong}))
        for words in ("Is it 'name'?", "Sales, Finance", "true or false", "6 characters at most"):
            self.assertIn(words, message)
        long = written("v.json", {"fields": {"reason": "Many words. " * 400}})
        self.assertIn("'reason' does not fit", self.refusal("fill", "form.pdf", long))

    def test_text_goes_after_its_label_or_at_its_spot(self):
        texts = [{"after": "place", "text": "Zürich"}, {"x": 100, "y": 600, "text": "Here"}]
        page = self.made("fill", "form.pdf", written("v.json", {"texts": texts}))[0]
        page = page.filter(lambda one: one.get("text") != "_")
        label, value, spot = (word(page, text) for text in ("Place:", "Zürich", "Here"))
        self.assertAlmostEqual(value["x0"], label["x1"] + 6, delta=1)
        self.assertAlmostEqual(value["bottom"], label["bottom"], delta=2.5)
        self.assertAlmostEqual(spot["x0"], 100, delta=1)
        self.assertAlmostEqual(spot["bottom"], 600, delta=2)
        lost = written("v.json", {"texts": [{"after": "Age", "text": "9"}]})
        self.assertIn("'Age' is a label in 0 places", self.refusal("fill", "form.pdf", lost))
