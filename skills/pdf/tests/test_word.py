from pathlib import Path

import docx
from docx.opc.packuri import PackURI
from docx.opc.part import Part
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from docx.shared import Cm, Pt, RGBColor
from PIL import Image
from pptx.chart.data import CategoryChartData
from pptx.enum.chart import XL_CHART_TYPE
from pypdf import PdfReader
from running import InAFolder, word


def append(paragraph, xml):
    paragraph._p.extend(parse_xml(f"<w:p {nsdecls('w')}>{xml}</w:p>"))


class FromWord(InAFolder):
    def converted(self, document):
        document.save("a.docx")
        return self.made("make", "a.docx")

    def test_text_keeps_its_size_colour_numbers_and_headings(self):
        document = docx.Document()
        document.add_heading("Results", 1)
        font = document.add_paragraph().add_run("Alarm").font
        font.size, font.bold, font.color.rgb = Pt(20), True, RGBColor(255, 0, 0)
        for text, style in (("one", "Number"), ("dot", "Bullet"), ("two", "Number")):
            document.add_paragraph(text, f"List {style}")
        (page,) = self.converted(document)
        self.assertEqual(page.extract_text(), "Results\nAlarm\n1. one\n• dot\n2. two")
        letter = word(page, "Alarm")["chars"][0]
        self.assertEqual((round(letter["size"]), letter["non_stroking_color"]), (20, (1, 0, 0)))
        self.assertIn("Bold", letter["fontname"])
        self.assertEqual([mark.title for mark in PdfReader("new.pdf").outline], ["Results"])

    def test_word_files_are_merged_with_pdfs(self):
        Path("letters").mkdir()
        for name in ("No 10", "No 9"):
            document = docx.Document()
            document.add_paragraph(name)
            document.save(f"letters/{name}.docx")
        *letters, _ = self.made("pages", "letters", "letterhead.pdf")
        self.assertEqual([page.extract_text() for page in letters], ["No 9", "No 10"])

    def test_each_page_has_its_header_its_number_and_the_tables_headings(self):
        document = docx.Document()
        section = document.sections[0]
        section.page_width, section.page_height = Cm(29.7), Cm(21)
        Image.new("RGB", (90, 30)).save("logo.png")
        section.header.paragraphs[0].add_run("Acme").add_picture("logo.png", width=Cm(3))
        append(
            section.footer.paragraphs[0],
            '<w:r><w:fldChar w:fldCharType="begin"/><w:instrText>PAGE</w:instrText>'
            '<w:fldChar w:fldCharType="separate"/><w:t>9</w:t><w:fldChar w:fldCharType="end"/>'
            "<w:t>/</w:t></w:r>"
            '<w:fldSimple w:instr="NUMPAGES"><w:r><w:t>9</w:t></w:r></w:fldSimple>',
        )
        table = document.add_table(40, 2, "Table Grid")
        for number, row in enumerate(table.rows):
            row.cells[0].text = f"Row {number}"
        table.cell(0, 0).merge(table.cell(0, 1))
        table.rows[0]._tr.get_or_add_trPr().append(parse_xml(f"<w:tblHeader {nsdecls('w')}/>"))
        pages = self.converted(document)
        lines = [page.extract_text().splitlines() for page in pages]
        self.assertEqual(
            [(*one[:2], one[-1]) for one in lines], [("Acme", "Row 0", f"{n}/2") for n in (1, 2)]
        )
        self.assertEqual(sum(len(one) - 3 for one in lines), 39)
        for page in pages:
            self.assertEqual((round(page.width), round(page.images[0]["width"])), (842, 85))

    def test_words_own_chart_is_drawn_again_from_its_values(self):
        document, data = docx.Document(), CategoryChartData()
        data.categories = ["North", "South"]
        data.add_series("Calls", [31, 47])
        xml = data.xml_bytes(XL_CHART_TYPE.COLUMN_CLUSTERED)
        part = Part(PackURI("/word/chart.xml"), "application/xml", xml, document.part.package)
        append(
            document.add_paragraph(),
            f"<w:r {nsdecls('wp', 'a', 'c', 'r')}><w:drawing><wp:inline>"
            '<wp:extent cx="4000000" cy="2000000"/><a:graphic><a:graphicData>'
            f'<c:chart r:id="{document.part.relate_to(part, "chart")}"/>'
            "</a:graphicData></a:graphic></wp:inline></w:drawing></w:r>",
        )
        (page,) = self.converted(document)
        self.assertLessEqual({"Calls", "North", "31", "47"}, set(page.extract_text().split()))
        self.assertIn("drawn again", self.result["tell_user"][0])

    def test_deleted_and_hidden_text_stays_out_and_the_user_is_told(self):
        document = docx.Document()
        append(
            document.add_paragraph("Pay "),
            "<w:del><w:r><w:delText>10</w:delText></w:r></w:del><w:ins><w:r><w:t>20</w:t></w:r>"
            "</w:ins><w:r><w:rPr><w:vanish/></w:rPr><w:t>secret</w:t></w:r>",
        )
        (page,) = self.converted(document)
        self.assertEqual(page.extract_text(), "Pay 20")
        self.assertIn("Tracked changes", self.result["tell_user"][0])
