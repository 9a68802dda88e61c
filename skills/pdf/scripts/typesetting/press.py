"""Turning Typst code and its pictures into a PDF."""

import hashlib
import io
import multiprocessing
import re
import unicodedata
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory

import typst
from PIL import Image, ImageOps

from typesetting import fonts
from typesetting.code import Code, call, rule
from typesetting.marking import ADDRESS, with_marks

MOST_CELLS = 8000
"""Typst keeps some 25 kB for each cell, and a sandbox has 512 MB."""

_PRELUDE = Path(__file__).with_name("prelude.typ")
_LONGEST_SIDE = 2600
_FEW_MARKS = 300


class Press:
    def __init__(self) -> None:
        self.notes: list[str] = []
        """What the user should be told of how the result differs from what they gave."""
        self._pictures: dict[str, bytes] = {}
        self._drawings: dict[str, str] = {}

    def note(self, sentence: str) -> None:
        if sentence not in self.notes:
            self.notes.append(sentence)

    def drawing(self, svg: bytes) -> str:
        name = f"{len(self._drawings)}.svg"
        self._drawings[name] = svg.decode()
        return name

    def picture(self, content: bytes) -> tuple[str, float, float]:
        """Its name for `image`, and its width and height in points. Raises `OSError`."""
        try:
            original = Image.open(io.BytesIO(content))
        except Image.DecompressionBombError as error:
            raise OSError(error) from None
        scale = 72 / (float(original.info.get("dpi", [0])[0]) or 96)
        image = ImageOps.exif_transpose(original)
        width, height = image.width * scale, image.height * scale
        image.thumbnail((_LONGEST_SIDE, _LONGEST_SIDE))
        saved = io.BytesIO()
        if original.format in ("JPEG", "MPO"):
            image.convert("RGB").save(saved, "JPEG", quality=90)
            return self._add(saved.getvalue(), "jpg"), width, height
        image.convert("RGBA" if image.has_transparency_data else "RGB").save(saved, "PNG")
        return self._add(saved.getvalue(), "png"), width, height

    def picture_file(self, path: str) -> tuple[str, float, float]:
        try:
            return self.picture(Path(path).read_bytes())
        except OSError:
            raise ValueError(f"'{path}' is not a picture here. Use a PNG or a JPEG.") from None

    def print(self, body: Code, *, apart: bool = False) -> bytes:
        """Raises `ValueError` for text that could only come out as boxes."""
        text = body + "".join(self._drawings.values())
        lacking = self._lacking_symbols(text)
        start = [
            f"#let han = {call('array', fonts.for_han(text))}",
            f"#{rule('text', font=fonts.like(''))}",
            _PRELUDE.read_text(encoding="utf-8"),
        ]
        texts = {"main.typ": "\n".join([*start, f"#{body}"]), **self._drawings}
        files = {name: text.translate(lacking).encode() for name, text in texts.items()}
        marks = body.count(ADDRESS)
        compiled = _compiled_apart if apart or marks > _FEW_MARKS else _compiled
        content = compiled(files | self._pictures)
        return with_marks(content) if marks else content

    def _lacking_symbols(self, text: str) -> dict[int, None]:
        """A document does without an emoji, but not without its letters."""
        missing = fonts.missing(text)
        if letters := [one for one in missing if not _is_an_ornament(one)]:
            scripts = {unicodedata.name(one, "rare").split()[0].title() for one in letters}
            raise ValueError(
                f"No font here has the {' or '.join(sorted(scripts))} letters in this text, such "
                f"as {''.join(letters[:8])}, so no PDF was made. Attach a .ttf or .otf font that "
                "has them, or ask whoever runs Dabhand to install the Noto fonts."
            )
        if missing:
            self.note(f"No font here has {' '.join(missing[:20])}, so that is left out.")
        return dict.fromkeys(map(ord, missing))

    def _add(self, content: bytes, ending: str) -> str:
        name = f"{hashlib.sha256(content).hexdigest()}.{ending}"
        self._pictures[name] = content
        return name


def _is_an_ornament(character: str) -> bool:
    is_emoji = "\U0001f000" <= character <= "\U0001faff"
    return is_emoji or unicodedata.category(character) in ("So", "Co")


def _compiled_apart(files: dict[str, bytes]) -> bytes:
    """Typst gives its memory back only when its process ends."""
    with ProcessPoolExecutor(1, multiprocessing.get_context("fork")) as process:
        return process.submit(_compiled, files).result()


def _compiled(files: dict[str, bytes]) -> bytes:
    with TemporaryDirectory() as folder:
        for name, content in files.items():
            Path(folder, name).write_bytes(content)
        try:
            pdf = typst.compile(f"{folder}/main.typ", font_paths=fonts.available(), timestamp=0)
        except typst.TypstError as error:
            raise ValueError(re.sub(r'^panicked with: "?|"$', "", error.message)) from None
    assert pdf
    return pdf
