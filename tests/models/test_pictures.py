import io
import json
import random

import pytest
from PIL import Image

from dabhand_kit import pictures
from tests.harness.dabhand import cards
from tests.harness.model import WIRES, Say, call, in_turn
from tests.harness.picking import pick

ORIENTATION, CAMERA = 0x0112, 0x010F
DRAW = "from PIL import Image; Image.new('RGB', (40, 30), {!r}).save('chart.png')"


def saved(picture, format, **options):
    picture.save(file := io.BytesIO(), format, **options)
    return file.getvalue()


def opened(content):
    return Image.open(io.BytesIO(content))


def phone_photo():
    """Stored on its side, as a phone that is held upright does."""
    grain = Image.frombytes("RGB", (400, 300), random.Random(1).randbytes(360_000))
    exif = Image.Exif()
    exif[ORIENTATION], exif[CAMERA] = 6, "A phone"
    return saved(grain.resize((4032, 3024)), "JPEG", exif=exif)


def test_pictures_reach_each_provider_and_the_agent_looks_at_its_own(five, model):
    model.script = lambda request: Say("I see.")
    chat = five.conversation().upload({"IMG_1.JPG": phone_photo(), "torn.png": b"\x89PNG"})
    for provider in WIRES:
        assert pick(chat, provider=provider).ask("What is it?")["answer"] == "I see."
        (sent,) = model.requests[-1].pictures
        assert (opened(sent).size, dict(opened(sent).getexif())) == ((1176, 1568), {})
        assert "'torn.png' is damaged" in model.requests[-1].text
    stored = b"".join(file.read_bytes() for file in five.home.glob("*.db*"))
    assert b"/9j/4AAQ" not in stored, "A JPEG in base64"

    look = [("view_picture", {"path": "chart.png"}), ("list_files", {})]
    draw = [call("run_python", code=DRAW.format(colour)) for colour in ("red", "blue")]
    steps = [draw[0], Say(calls=look), None, draw[1], call("view_picture", path="chart.png")]
    model.script = in_turn(*steps, Say("It is blue."))
    assert pick(chat, provider="openai").ask("Draw")["answer"] == "It is blue."
    colours = [[opened(p).getpixel((0, 0)) for p in r.pictures[1:]] for r in model.requests[-4:]]
    assert colours == [[], [(255, 0, 0)], [], [(0, 0, 255)]]

    model.script, model.sees = lambda request: Say("I cannot."), False
    for provider in WIRES:
        run = pick(chat, provider=provider).ask("And now?")
        assert "scripted cannot see pictures" in cards(run["events"], "note")[0]["text"]
        assert (run["answer"], model.requests[-1].pictures) == ("I cannot.", [])
        assert "You cannot see pictures" in model.requests[-1].text

    model.sees = True
    chat.upload({f"{n}.png": saved(Image.new("L", (9, 9), n), "PNG") for n in range(9)}).ask("All?")
    assert [opened(one).getpixel((0, 0))[0] for one in model.requests[-1].pictures] == [*range(8)]
    assert "`view_picture` shows any of them" in model.requests[-1].asked


@pytest.fixture
def scale(tmp_path, monkeypatch, capsys):
    """The job as a sandbox runs it. Gives the picture, or why there is none."""

    def run(content, page=1):
        monkeypatch.chdir(tmp_path)
        (tmp_path / "input").write_bytes(content)
        (tmp_path / "request.json").write_text(json.dumps({"page": page}))
        pictures.scale()
        reply = json.loads(capsys.readouterr().out)
        return reply.get("unreadable") or opened((tmp_path / "output").read_bytes())

    return run


@pytest.mark.parametrize(
    ("mode", "colour", "format", "seen"),
    [
        ("RGBA", (0, 0, 0, 0), "PNG", 255),
        ("LA", (0, 0), "PNG", 255),
        ("I;16", 32768, "PNG", 128),
        ("CMYK", (0, 0, 0, 255), "JPEG", 0),
        ("1", 1, "TIFF", 255),
        ("L", 70, "GIF", 70),
        ("RGB", (70, 70, 70), "WEBP", 70),
        ("RGB", (70, 70, 70), "PDF", 70),
    ],
)
def test_a_picture_keeps_its_shade_however_it_was_saved(scale, mode, colour, format, seen):
    picture = scale(saved(Image.new(mode, (20, 10), colour), format))
    assert picture.width / picture.height == pytest.approx(2, abs=0.01)
    assert picture.getpixel((5, 5)) == pytest.approx((seen,) * 3, abs=2)


def test_what_cannot_be_shown_says_why(scale):
    assert "HEIC photo" in scale(b"\0\0\0\x18ftypheic" + bytes(40))
    assert "damaged" in scale(phone_photo()[:5000])
    assert "no page 2" in scale(saved(Image.new("RGB", (9, 9)), "PDF"), page=2)
