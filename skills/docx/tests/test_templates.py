import io
import tempfile
import unittest
import zipfile
from contextlib import chdir
from pathlib import Path

import docx
from docx.shared import Mm, RGBColor

from build import build
from dabhand_kit.word.text import all_text
from documents import add_table, add_xml, control, lines, picture, reopened, rows, runs
from files import open_document
from fill import fill, merge
from show import show

ITEMS = [{"name": "Desk", "price": 100}, {"name": "Lamp"}]


def field(code, shown):
    begin, middle, end = (
        f'<w:r><w:fldChar w:fldCharType="{edge}"/></w:r>' for edge in ("begin", "separate", "end")
    )
    return f"{begin}<w:r><w:instrText>{code}</w:instrText></w:r>{middle}{runs(shown)}{end}"


class Placeholders(unittest.TestCase):
    def test_a_list_of_values_gives_a_document_for_each(self):
        self.enterContext(chdir(self.enterContext(tempfile.TemporaryDirectory())))
        template = docx.Document()
        template.add_paragraph("Dear [Name], pay [Rent].")
        template.save("t.docx")
        people = [{"name": "../Jo", "rent": 1}, {"name": "Al", "rent": 2}, {"name": "al"}]
        made = merge("t.docx", people, "to/{Name}.docx")
        self.assertEqual(made["documents"], ["to/Jo.docx", "to/Al.docx", "to/al (2).docx"])
        self.assertEqual(made["unfilled"], ["Rent"])
        self.assertEqual(docx.Document("to/Al.docx").paragraphs[0].text, "Dear Al, pay 2.")

    def test_a_sign_tells_two_names_apart(self):
        document = docx.Document()
        document.add_paragraph("[VAT %] [VAT] [Client’s name]")
        fill(document, {"VAT %": "20%", "vat": "£40", "Client's name": "Jo"})
        self.assertEqual(document.paragraphs[0].text, "20% £40 Jo")

    def test_each_kind_is_filled_wherever_it_is_and_values_stay_text(self):
        document = docx.Document()
        box = f"<w:txbxContent><w:p>{runs('[Ref]')}</w:p></w:txbxContent>"
        for content in (
            runs("Dear {", "{ cli", "ent.name }", "} of &lt;&lt;Town&gt;&gt; [1] [sic]"),
            field(" MERGEFIELD Client_name ", "Old"),
            f"<w:r><w:pict><v:shape>{box}</v:shape></w:pict></w:r>",
            runs("{{f1}} {{ 7*7 }} {{ ref.__class__ }} [Points]"),
            runs("[Points]"),
        ):
            add_xml(document, f"<w:p>{content}</w:p>")
        document.sections[0].footer.paragraphs[0].text = "[Client name]"
        self.assertIn(
            "client.name; Town; sic; Client_name", show(reopened(document))["placeholders"]
        )
        data = {
            "client": {"name": "A & <B>"},
            "town": "[Ref]",
            "ref": 7,
            "points": ["x", "y"],
            "spare": 1,
        }
        self.assertEqual(
            fill(document, data), {"unfilled": ["sic", "ref.__class__"], "unused": ["spare"]}
        )
        self.assertEqual(
            lines(reopened(document)),
            [
                "Dear A & <B> of [Ref] [1] [sic]",
                "A & <B>",
                "7",
                "{{f1}} {{ 7*7 }} {{ ref.__class__ }} x, y",
                "x",
                "y",
            ],
        )
        self.assertEqual(document.sections[0].footer.paragraphs[0].text, "A & <B>")

    def test_content_controls_are_filled_and_word_will_not_put_the_prompt_back(self):
        document, empty = docx.Document(), "<w:showingPlcHdr/>"
        bound = f'<w:tag w:val="who"/>{empty}<w:dataBinding w:xpath="/a"/>'
        box = '<w:alias w:val="Paid"/><w14:checkbox><w14:checked w14:val="0"/></w14:checkbox>'
        add_xml(
            document,
            f"<w:p>{control(bound, runs('Click here'))}{control(box, runs('☐'))}</w:p>"
            + control(empty, f"<w:p>{runs('[Address]')}</w:p>"),
        )
        left = fill(document, {"Who": "Sam", "paid": True, "address": "1 Road\nLeeds"})
        self.assertEqual((lines(document), left["unfilled"]), (["Sam☒", "1 Road\tLeeds"], []))
        self.assertEqual(document.element.xpath("//w:showingPlcHdr | //w:dataBinding"), [])

    def test_a_row_repeats_however_it_is_marked(self):
        for marked in (
            [["[Name]", "[Price]"]] * 3,
            [["{{item.name}}", "{{items.price}}"]],
            [["{{#items}}{{name}}", "{{price}}{{/items}}"]],
            [["{%tr for x in items %}", ""], ["{{x.name}}", "{{x.price}}"], ["{%tr endfor %}", ""]],
        ):
            with self.subTest(marked):
                document = docx.Document()
                add_table(document, ["What", "Cost"], *marked, ["Total", "[Total]"])
                left = fill(document, {"items": ITEMS, "total": 100})
                self.assertEqual(
                    rows(reopened(document).tables[0]),
                    [["What", "Cost"], ["Desk", "100"], ["Lamp", ""], ["Total", "100"]],
                )
                self.assertEqual(left, {"unfilled": [], "unused": []})

    def test_a_column_may_share_its_name_with_another_value(self):
        document = docx.Document()
        document.add_paragraph("[Name]")
        add_table(document, ["[Name]", "[Price]"])
        fill(document, {"name": "Sam", "items": ITEMS})
        self.assertEqual(lines(document), ["Sam", "Desk", "100", "Lamp"])

    def test_a_value_that_is_lacking_is_not_taken_from_a_list(self):
        document = docx.Document()
        document.add_paragraph("Dear [Name]")
        add_table(document, ["[Name]", "[Price]"])
        self.assertEqual(fill(document, {"items": ITEMS})["unfilled"], ["Name"])
        self.assertEqual(lines(document), ["Dear [Name]", "Desk", "100", "Lamp"])

    def test_repeats_nest_and_an_empty_list_leaves_nothing(self):
        document = docx.Document()
        for text in (
            "{% for team in teams %}",
            "{{team.name}} of {{firm}}",
            "- {{people.who}}",
            "{% endfor %}",
        ):
            document.add_paragraph(text)
        teams = [
            {"name": "IT", "people": [{"who": "A"}, {"who": "B"}]},
            {"name": "HR", "people": []},
        ]
        fill(document, {"teams": teams, "firm": "Holt"})
        self.assertEqual(lines(document), ["IT of Holt", "- A", "- B", "HR of Holt"])

    def test_a_repeating_section_repeats(self):
        document = docx.Document()
        name = control('<w:tag w:val="name"/><w:showingPlcHdr/>', runs("Type"))
        item = control("<w15:repeatingSectionItem/>", f"<w:p>{name}</w:p><w:p>{runs('-')}</w:p>")
        add_xml(document, control("<w15:repeatingSection/>", item))
        fill(document, {"items": ITEMS})
        self.assertEqual(lines(document), ["Desk", "-", "Lamp", "-"])

    def test_blocks_take_a_placeholders_place(self):
        document = docx.Document()
        for text in ("Dear Sam", "[Body]", "Yours"):
            document.add_paragraph(text)
        fill(document, {"body": {"blocks": [{"heading": "News"}, {"bullets": ["[Body]"]}]}})
        self.assertEqual(
            [p.text for p in document.paragraphs], ["Dear Sam", "News", "[Body]", "Yours"]
        )


class Letterheads(unittest.TestCase):
    def test_an_outline_is_poured_into_a_bare_dotx_whose_design_stays(self):
        letterhead = docx.Document()
        for style in list(letterhead.styles):
            if style.name not in ("Normal", "Header", "Normal Table"):
                style.delete()
        letterhead.part.drop_rel(
            next(k for k, r in letterhead.part.rels.items() if "numbering" in r.reltype)
        )
        page = letterhead.sections[0]
        page.left_margin = Mm(50)
        page.header.paragraphs[0].add_run("Holt").font.color.rgb = RGBColor(0x80, 0, 0x20)
        page.header.paragraphs[0].add_run().add_picture(picture())
        for text in ("1 Road", "", ""):
            letterhead.add_paragraph(text)
        letterhead.save(content := io.BytesIO())

        blocks = [
            {"heading": "News"},
            {"numbered": ["a"]},
            {"table": {"header": ["b"], "rows": []}},
        ]
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "holt.dotx")
            with zipfile.ZipFile(content) as old, zipfile.ZipFile(path, "w") as new:
                for name in old.namelist():
                    new.writestr(name, old.read(name).replace(b"document.main", b"template.main"))
            document = reopened(build({"blocks": blocks}, open_document(str(path))))

        self.assertEqual(
            [paragraph.text for paragraph in document.paragraphs], ["1 Road", "", "News", "a"]
        )
        self.assertEqual(str(document.paragraphs[2].style.font.color.rgb), "800020")
        self.assertEqual(len(document.part.numbering_part.element.num_lst), 1)
        page = document.sections[0]
        self.assertEqual((all_text(page.header._element), len(page.header.part.rels)), ("Holt", 1))
        width = page.page_width - page.left_margin - page.right_margin
        self.assertEqual(document.tables[0].columns[0].width, width)

    def test_a_file_that_is_not_a_word_file_is_refused_with_what_to_do(self):
        for content, words in ((b"", "is damaged"), (b"\xd0\xcf\x11\xe0", "has a password")):
            with tempfile.NamedTemporaryFile() as file, self.assertRaisesRegex(ValueError, words):
                Path(file.name).write_bytes(content)
                open_document(file.name)
