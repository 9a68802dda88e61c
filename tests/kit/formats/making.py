"""Zips, emails, Outlook messages and scans. Those in files/ were saved by LibreOffice and xlwt."""

import io
import struct
import zipfile
from email.message import EmailMessage
from pathlib import Path

import pypdfium2
from PIL import Image, ImageFilter
from reportlab.lib.utils import ImageReader
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import Table

from dabhand_kit.reading.formats.read import read_document

FILES = {path.name: path.read_bytes() for path in Path(__file__).with_name("files").iterdir()}

_NONE, _END = 0xFFFFFFFF, 0xFFFFFFFE


def texts(data, name="file"):
    return [line.text for line in read_document(data, name).lines]


def zipped(files, locked=()):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
            archive.filelist[-1].flag_bits |= name in locked
    return content.getvalue()


def email(body, attached):
    message = EmailMessage()
    message["From"], message["Subject"] = "ann@example.com", "Reports"
    message["Date"] = "Mon, 16 Nov 2026 09:00:00 +0000"
    message.set_content(body)
    for name, data in attached.items():
        message.add_attachment(data, "application", "octet-stream", filename=name)
    return message.as_bytes()


def outlook_item(properties, attached=None, header=32):
    """An attachment is bytes, or another item with a header of 24."""
    item = {"__properties_version1.0": bytes(header)}
    for code, value in properties.items():
        kind, value = (
            ("001F", value.encode("utf-16-le")) if isinstance(value, str) else ("0102", value)
        )
        item[f"__substg1.0_{code:04X}{kind}"] = value
    for n, (name, content) in enumerate((attached or {}).items()):
        kind = "000D" if isinstance(content, dict) else "0102"
        attachment = outlook_item({0x3707: name}, header=8) | {f"__substg1.0_3701{kind}": content}
        item[f"__attach_version1.0_#{n:08X}"] = attachment
    return item


def compound_file(tree):
    """The simplest that is valid: streams under 4 KB, and one sector of each table."""
    entries, small, chains = [], bytearray(), []

    def add(name, node, kind):
        entries.append(entry := [name, kind, _NONE, _NONE, _END, 0])
        if isinstance(node, dict):
            for child, content in node.items():
                index = len(entries)
                add(child, content, 1 if isinstance(content, dict) else 2)
                entries[index][2], entry[3] = entry[3], index
        elif node:
            entry[4:] = len(chains), len(node)
            small.extend(node + bytes(-len(node) % 64))
            chains.extend([*range(len(chains) + 1, len(small) // 64), _END])

    add("Root Entry", tree, 5)
    listed = -(-len(entries) // 32)
    entries[0][4:] = 2 + listed, len(small)
    sectors = [0xFFFFFFFD, _END]
    for count in (listed, -(-len(small) // 4096)):
        sectors += [*range(len(sectors) + 1, len(sectors) + count), _END]
    directory = b"".join(
        struct.pack("<64sHBB3I36xIQ", x.encode("utf-16-le"), 2 * len(x) + 2, kind, 1, _NONE, *rest)
        for x, kind, *rest in entries
    )
    header = bytes.fromhex("d0cf11e0a1b11ae1") + struct.pack(
        "<16x5H6x10I", 0x3E, 4, 0xFFFE, 12, 6, listed, 1, 2, 0, 4096, 1, 1, _END, 0, 0
    )
    tables = (struct.pack(f"<{len(x)}I", *x).ljust(4096, b"\xff") for x in (sectors, chains))
    parts = (header.ljust(512, b"\xff"), *tables, directory, bytes(small))
    return b"".join(part + bytes(-len(part) % 4096) for part in parts)


def printed(title, rows):
    """A slip of paper with a ruled table, as a picture."""
    canvas = Canvas(io.BytesIO(), pagesize=(300, 150))
    canvas.drawString(20, 120, title)
    table = Table(rows, style=[("GRID", (0, 0), (-1, -1), 0.5, "black")])
    table.wrapOn(canvas, 0, 0)
    table.drawOn(canvas, 20, 30)
    return pypdfium2.PdfDocument(canvas.getpdfdata())[0].render(scale=2.2).to_pil().convert("L")


def smudged(page, box):
    page = page.copy()
    page.paste(page.crop(box).filter(ImageFilter.GaussianBlur(3.2)), box)
    return page


def photo():
    return Image.effect_mandelbrot((640, 520), (-2, -1.5, 1, 1.5), 50)


def saved(picture, kind="PNG", **options):
    picture.save(content := io.BytesIO(), kind, **options)
    return content.getvalue()


def pdf_of(*pages):
    """Each page is a picture or a line of text."""
    canvas = Canvas(io.BytesIO(), pagesize=(300, 150))
    for page in pages:
        if isinstance(page, str):
            canvas.drawString(20, 100, page)
        else:
            canvas.drawImage(ImageReader(page), 0, 0, 300, 150)
        canvas.showPage()
    return canvas.getpdfdata()
