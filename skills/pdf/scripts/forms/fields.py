"""Finding a form's fields. Each is shown by one or more widgets, on any of the pages."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any

from pypdf import PdfWriter
from pypdf.generic import ArrayObject, DictionaryObject, NameObject, NullObject

READ_ONLY, REQUIRED, MULTILINE, PASSWORD = 1, 2, 1 << 12, 1 << 13
EDITABLE, MULTIPLE, COMB = 1 << 18, 1 << 21, 1 << 24

_RADIO, _PUSH_BUTTON = 1 << 15, 1 << 16
_DEEPEST = 30


@dataclass(frozen=True)
class Widget:
    page: int
    node: Any

    @property
    def box(self) -> tuple[float, float, float, float]:
        x0, y0, x1, y1 = (float(one.get_object()) for one in self.node["/Rect"])
        return min(x0, x1), min(y0, y1), max(x0, x1), max(y0, y1)

    @property
    def looks(self) -> Any:
        """How a tick box or a radio button is drawn, by state."""
        normal = entry(entry(self.node, "/AP", {}), "/N", {})
        return {} if "/BBox" in normal else normal

    @property
    def on_state(self) -> str:
        return str(next((state for state in self.looks if state != "/Off"), "/Yes"))


@dataclass
class Field:
    name: str
    widgets: list[Widget] = field(default_factory=list)

    def get(self, key: str, default: Any = None) -> Any:
        return inherited(self.widgets[0].node, key, default)

    def has(self, flag: int) -> bool:
        return bool(self.get("/Ff", 0) & flag)

    @property
    def nodes(self) -> list[Any]:
        """Those that hold its value. Careless programs write one name more than once."""
        return [next(n for n in _lineage(w.node) if "/T" in n) for w in self.widgets]

    @property
    def kind(self) -> str:
        if self.get("/FT") != "/Btn":
            return {"/Ch": "choice", "/Sig": "signature"}.get(self.get("/FT"), "text")
        if self.has(_PUSH_BUTTON):
            return "button"
        has_several = len({widget.on_state for widget in self.widgets}) > 1
        return "radio" if self.has(_RADIO) or has_several else "checkbox"

    @property
    def options(self) -> dict[str, str]:
        """What is stored for each, and how a person reads it."""
        listed = [option.get_object() for option in self.get("/Opt", [])]
        if self.kind == "radio":
            states = [widget.on_state for widget in self.widgets]
            names = listed if len(listed) == len(states) else [state[1:] for state in states]
            return dict(zip(states, map(str, names), strict=True))
        pairs = (option if isinstance(option, list) else [option] for option in listed)
        return {str(pair[0].get_object()): str(pair[-1].get_object()) for pair in pairs if pair}


def entry(node: Any, key: str, default: Any = None) -> Any:
    """pypdf's `get` gives the reference to a value, and only its brackets give the value."""
    found = node[key] if key in node else None  # noqa: SIM401
    return default if found is None or isinstance(found, NullObject) else found


def inherited(node: Any, key: str, default: Any = None) -> Any:
    return next((entry(one, key, default) for one in _lineage(node) if key in one), default)


def _lineage(node: Any) -> Iterator[Any]:
    for _ in range(_DEEPEST):
        if isinstance(node, DictionaryObject):
            yield node
            node = entry(node, "/Parent")


def _widgets(pdf: PdfWriter) -> Iterator[Widget]:
    for number, page in enumerate(pdf.pages):
        for node in (one.get_object() for one in entry(page, "/Annots", [])):
            if isinstance(node, dict) and node.get("/Subtype") == "/Widget" and "/Rect" in node:
                yield Widget(number, node)


def fields_of(pdf: PdfWriter) -> dict[str, Field]:
    fields: dict[str, Field] = {}
    for widget in _widgets(pdf):
        names = [str(node["/T"]) for node in _lineage(widget.node) if "/T" in node]
        if name := ".".join(reversed(names)):
            fields.setdefault(name, Field(name)).widgets.append(widget)
    return {name: one for name, one in fields.items() if one.kind != "button"}


def keep_only_shown(pdf: PdfWriter) -> None:
    """Lists the fields afresh from the pages, so that those of a page that is gone go with it."""
    tops: dict[int, Any] = {}
    kids: dict[int, tuple[Any, dict[int, Any]]] = {}
    for widget in _widgets(pdf):
        line = list(_lineage(widget.node))
        tops[id(line[-1])] = line[-1].indirect_reference
        for kid, parent in pairwise(line):
            kids.setdefault(id(parent), (parent, {}))[1][id(kid)] = kid.indirect_reference
    for parent, own in kids.values():
        parent[NameObject("/Kids")] = ArrayObject(own.values())
    if (form := entry(pdf.root_object, "/AcroForm")) is not None:
        form[NameObject("/Fields")] = ArrayObject(tops.values())
        for key in ("/XFA", "/CO"):
            form.pop(key, None)
