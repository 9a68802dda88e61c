"""Checking an outline's JSON. Each function raises `ValueError`, naming what is at fault."""

import json
import re
from collections.abc import Callable
from pathlib import Path
from typing import Any, get_args

from dabhand_kit.outline import model
from dabhand_kit.outline.colours import DEFAULT_ACCENT
from dabhand_kit.references import REFERENCE

MOST_TILES = 5


def is_json(argument: str | Path) -> bool:
    """A script takes JSON itself wherever it takes the path of a file of it."""
    return bool(re.match(r"""\s*(\{\s*["'}]|\[\s*[]{"'])""", str(argument)))


def named(argument: str | Path) -> str:
    return "The JSON" if is_json(argument) else str(argument)


def read_json(argument: str | Path) -> Any:
    try:
        return json.loads(str(argument) if is_json(argument) else Path(argument).read_bytes())
    except FileNotFoundError:
        raise ValueError("There is no such file. Write it first.") from None
    except (OSError, ValueError) as error:
        fault = "It has a slip" if is_json(argument) else "It is not a JSON file"
        raise ValueError(f"{fault}: {error}") from None


def parse_outline(given: Any) -> model.Outline:
    if not isinstance(given, dict) or not isinstance(given.get("blocks"), list):
        raise ValueError("The outline must be an object with a list of `blocks`.")
    paper: Any = str(given.get("paper", "A4")).lower()
    if paper not in ("a4", "letter"):
        raise ValueError("`paper` must be A4 or Letter.")
    accent = str(given.get("accent", DEFAULT_ACCENT)).lstrip("#").upper()
    if not re.fullmatch("[0-9A-F]{6}", accent):
        raise ValueError(f"`accent` must be a colour written like {DEFAULT_ACCENT}.")
    title, subtitle, footer = (text(given.get(key)) for key in ("title", "subtitle", "footer"))
    return model.Outline(parse_blocks(given["blocks"]), title, subtitle, footer, paper, accent)


def parse_blocks(given: Any) -> list[model.Block]:
    blocks = []
    for number, block in enumerate(_list(given, "blocks"), 1):
        if not isinstance(block, dict) or len(block) != 1 or next(iter(block)) not in _BLOCKS:
            raise ValueError(f"Block {number} must have one key, out of: {', '.join(_BLOCKS)}.")
        ((kind, content),) = block.items()
        try:
            blocks.append(_BLOCKS[kind](content))
        except KeyError as error:
            raise ValueError(f"Block {number} ({kind}) needs {error}.") from None
        except (TypeError, ValueError, AttributeError) as error:
            raise ValueError(f"Block {number} ({kind}) is wrong: {error}") from None
    return blocks


def parse_table(given: dict[str, Any]) -> model.Table:
    """Raises `KeyError` too, for a key that is missing."""
    header, total, align = given["header"], given.get("total"), given.get("align")
    rows = [header, *given["rows"], *([total] if total else [])]
    for number, row in enumerate(rows):
        if not isinstance(row, list) or not row or len(row) != len(header):
            raise ValueError(f"row {number} must be a list with one cell for each heading.")
    if align and (len(align) != len(header) or not set(align) <= {*get_args(model.Alignment)}):
        raise ValueError("`align` needs left, center or right for each column.")
    header, *body = ([*map(text, row)] for row in rows)
    last = body.pop() if total else None
    return model.Table(header, body, last, align or None, text(given.get("caption")))


def parse_chart(given: dict[str, Any]) -> model.Chart:
    """Raises `KeyError` too, for a key that is missing."""
    if (kind := given.get("kind", "bar")) not in get_args(model.ChartKind):
        raise ValueError("`kind` must be line, bar or pie.")
    labels = [*map(text, given["labels"])]
    series = [model.Series(text(s["name"]), [*map(_point, s["values"])]) for s in given["series"]]
    if not labels or not series or any(len(one.values) != len(labels) for one in series):
        raise ValueError("each series needs one value for every label.")
    if kind == "pie" and len(series) > 1:
        raise ValueError("a pie chart shows one series.")
    caption, muted = text(given.get("caption")), int(given.get("muted", 0))
    return model.Chart(kind, labels, series, caption, bool(given.get("panels")), muted)


def text(given: object) -> str:
    """No document can hold a control character, but for a tab and a line break."""
    if isinstance(given, list | dict):
        raise ValueError("it needs text, and not a list or an object.")
    written = "" if given is None else str(given)
    return re.sub(r"[\x00-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]", "", written)


def number_in(written: str) -> float:
    """As a figure is written: 1,204.5 or 4.0%."""
    number = float(re.sub(r",(?=\d{3}\b)", "", written).removesuffix("%"))
    return number / 100 if written.endswith("%") else number


def _point(given: Any) -> str | None:
    if given is not None and not REFERENCE.fullmatch(str(given)):
        try:
            number_in(str(given))
        except ValueError:
            raise ValueError(f"{given!r} is not a number, a reference or null.") from None
    return None if given is None else str(given)


def _tiles(given: Any) -> model.Tiles:
    if not 1 <= len(_list(given, "tiles")) <= MOST_TILES:
        raise ValueError("it needs from one to five tiles.")
    return model.Tiles([model.Tile(text(one["value"]), text(one["label"])) for one in given])


def _picture(given: dict[str, Any]) -> model.Picture:
    if not Path(path := given["path"]).is_file():
        raise ValueError(f"there is no file '{path}'.")
    return model.Picture(path, text(given["description"]), text(given.get("caption")))


def _list(given: object, of: str) -> list[Any]:
    if not isinstance(given, list):
        raise ValueError(f"it needs a list of {of}.")
    return given


_BLOCKS: dict[str, Callable[[Any], model.Block]] = {
    "heading": lambda given: model.Heading(text(given), 1),
    "subheading": lambda given: model.Heading(text(given), 2),
    "paragraph": lambda given: model.Paragraph(text(given)),
    "bullets": lambda given: model.Items([*map(text, _list(given, "texts"))], numbered=False),
    "numbered": lambda given: model.Items([*map(text, _list(given, "texts"))], numbered=True),
    "tiles": _tiles,
    "table": parse_table,
    "chart": parse_chart,
    "picture": _picture,
    "page_break": lambda _: model.PageBreak(),
}
