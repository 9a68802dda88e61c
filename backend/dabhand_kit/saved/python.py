"""Rewriting the model's Python, so that it takes as data whatever was typed of that one run."""

import ast
import copy
import json
import re
from collections.abc import Iterator, Sequence
from posixpath import basename

from dabhand_kit.saved.month_numbers import month_numbers
from dabhand_kit.saved.rows import folded
from dabhand_kit.saved.slots import SLOT, json_in, pieces
from dabhand_kit.saved.trees import called, parents_in
from dabhand_kit.saved.typed import Typed
from dabhand_kit.saved.wording import HOLE, hole

_IMPORT = "from dabhand_kit.saved.given import GIVEN\n"

_NOT_FOR_READERS = re.compile(
    r"exit|open|Path|glob|compile|match|search|findall|sub|strptime|startswith|endswith|contains"
    r"|between|isin|groupby|query|table|load|get|Timestamp|fromisoformat|to_datetime|Decimal"
    r"|read_[a-z]+"
)


def rewritten(code: str, typed: Typed, *, opening: str = "", prints_are_read: bool = False) -> str:
    """Only its literals change, so its comments and its layout stay."""
    tree = ast.parse(code)
    rewriter, lines = _Rewriter(tree, typed, prints_are_read), code.encode().splitlines(True)
    starts = [0]
    for line in lines:
        starts.append(starts[-1] + len(line))
    edits = [
        (
            starts[old.lineno - 1] + old.col_offset,
            starts[old.end_lineno - 1] + old.end_col_offset,
            new,
        )
        for old, new in rewriter.edits(tree)
        if old.end_lineno and old.end_col_offset is not None
    ]
    source = code.encode()
    for start, end, new in sorted(edits, reverse=True):
        source = source[:start] + new.encode() + source[end:]
    futures = [n for n in tree.body if isinstance(n, ast.ImportFrom) and n.module == "__future__"]
    at = starts[futures[-1].end_lineno or 0] if futures else 0
    return (source[:at] + (_IMPORT + opening).encode() + source[at:]).decode()


class _Rewriter:
    def __init__(self, tree: ast.AST, typed: Typed, prints_are_read: bool) -> None:
        self._typed = typed
        self._parents = parents_in(tree)
        self._prints_are_read = prints_are_read
        self._numbers = month_numbers(tree, typed.months) if typed.months else {}

    def edits(self, node: ast.AST) -> Iterator[tuple[ast.expr, str]]:
        for child in ast.iter_child_nodes(node):
            if isinstance(child, ast.expr) and (new := self._replacement(child, is_inner=False)):
                if ast.dump(new) != ast.dump(child):
                    yield child, ast.unparse(new)
            else:
                yield from self.edits(child)

    def _replacement(self, node: ast.expr, is_inner: bool) -> ast.expr | None:
        """None for a node that is only to be looked into."""
        match node:
            case ast.Constant() if isinstance(self._parents[node], ast.Expr):
                return node
            case ast.Constant(value=value) if node in self._numbers:
                name = self._typed.use(self._numbers[node])
                return _given(name, "{}" if isinstance(value, str) else "int({})")
            case ast.Constant(value=str(text)):
                return self._text(node, text, [], is_inner)
            case ast.Constant(value=int(number) | float(number)):
                self._typed.number(number)
            case ast.JoinedStr(values=parts):
                values = [part for part in parts if isinstance(part, ast.FormattedValue)]
                text = "".join(
                    str(p.value) if isinstance(p, ast.Constant) else hole(values.index(p))  # type: ignore[arg-type]
                    for p in parts
                )
                return self._text(node, text, values, is_inner=False)
            case ast.List() | ast.Tuple() | ast.Dict() if self._lists_the_months(node):
                return node
            case ast.List() | ast.Dict() if self._has_rows(data := _literal(node)):
                new = json.loads(self._typed.document(json.dumps(data)))
                return _filled(ast.parse(repr(new), mode="eval").body)
            case ast.List(elts=parts) | ast.Tuple(elts=parts) if len(parts) > 1:
                return self._documents(parts)
            case ast.Call(args=[ast.Constant(value=number)]) if called(node) == "given":
                name = self._typed.use("given_" + re.sub(r"\W+", "_", str(number)).strip("_"))
                self._typed.found.givens[name] = str(number)
                return ast.Call(node.func, [_given(name)], [])
        return None

    def _text(
        self, node: ast.expr, text: str, values: Sequence[ast.FormattedValue], is_inner: bool
    ) -> ast.expr:
        above = list(self._above(node))
        if not self._is_for_readers(text, above):
            new = self._typed.name(text)
        elif not values and (json_in(text) is not None or self._has_rows(text)):
            new = self._typed.document(text)
            return _filled(ast.Constant(new)) if SLOT.search(new) else ast.Constant(new)
        else:
            is_chosen = any(map(_is_a_choice, above))
            new = self._typed.prose(text, [_label(one.value) for one in values], is_chosen)
        parts: list[ast.expr] = []
        for piece, is_name in pieces(new):
            if is_name:
                parts.append(ast.FormattedValue(_given(piece), -1))
                continue
            for n, part in enumerate(HOLE.split(piece)):
                parts += [self._inner(values[int(part)]) if n % 2 else ast.Constant(part)] * bool(
                    part
                )
        if isinstance(node, ast.JoinedStr):
            return ast.JoinedStr(parts)
        plain = [part.value if isinstance(part, ast.FormattedValue) else part for part in parts]
        if len(plain) < 2:
            return plain[0] if plain else ast.Constant("")
        if not is_inner:
            return ast.JoinedStr(parts)
        joined = plain[0]  # Before Python 3.12, f-strings nest only so far.
        for part in plain[1:]:
            joined = ast.BinOp(joined, ast.Add(), part)
        return joined

    def _inner(self, node: ast.expr) -> ast.expr:
        """A copy of an f-string's value, whose parts have no positions to go by."""

        def changed(part: object) -> object:
            if isinstance(part, list):
                return [*map(changed, part)]
            if isinstance(part, ast.expr) and (new := self._replacement(part, is_inner=True)):
                return new
            if not isinstance(part, ast.AST):
                return part
            new_part = copy.copy(part)
            for name, value in ast.iter_fields(part):
                setattr(new_part, name, value if name == "format_spec" else changed(value))
            return new_part

        new = changed(node)
        assert isinstance(new, ast.expr)
        return new

    def _lists_the_months(self, node: ast.expr) -> bool:
        months = self._typed.months
        return bool(months and months.are_listed_in(str(_literal(node))))

    def _has_rows(self, value: object) -> bool:
        return bool(folded(value, self._typed.known.tables) != value)

    def _documents(self, parts: Sequence[ast.expr]) -> ast.expr | None:
        texts = [str(one.value) if isinstance(one, ast.Constant) else "" for one in parts]
        paths = self._typed.known.documents
        spellings = {"lines": {p: p for p in paths}, "names": {basename(p): p for p in paths}}
        for spelling, by in spellings.items():
            if all(text in by for text in texts):
                name = self._typed.use(f"documents_{len(self._typed.found.lists) + 1}")
                self._typed.found.lists[name] = [by[text] for text in texts]
                return ast.parse(f"GIVEN.{spelling}({name!r})", mode="eval").body
        return None

    def _is_for_readers(self, text: str, above: Sequence[ast.AST]) -> bool:
        calls = [called(one) for one in above if isinstance(one, ast.Call)]
        is_a_key = isinstance(above[0], ast.Compare | ast.Subscript)
        is_an_error = any(isinstance(one, ast.Raise | ast.Assert) for one in above)
        is_printed = "print" in calls and not self._prints_are_read
        if (
            is_a_key
            or is_an_error
            or is_printed
            or (calls and _NOT_FOR_READERS.fullmatch(calls[0]))
        ):
            return False
        # A lone date may be what the code filters by, so it cannot just be left out.
        months = self._typed.months
        return len(text.split()) > 3 or not (months and months.odd_days(text))

    def _above(self, node: ast.AST) -> Iterator[ast.AST]:
        while (node := self._parents[node]) in self._parents:
            yield node


def _is_a_choice(node: ast.AST) -> bool:
    return isinstance(node, ast.If | ast.IfExp) and "__name__" not in ast.unparse(node.test)


def _given(name: str, within: str = "{}") -> ast.expr:
    return ast.parse(within.format(f"GIVEN.{name}"), mode="eval").body


def _filled(template: ast.expr) -> ast.expr:
    return ast.Call(_given("filled"), [template], [])


def _literal(node: ast.expr) -> object:
    """As JSON would give it."""
    try:
        return json.loads(json.dumps(ast.literal_eval(node)))
    except (ValueError, TypeError):
        return None


def _label(value: ast.expr) -> str:
    """What a reader might call the value: "Total tickets", for `total_tickets.ref()`."""
    source = ast.unparse(value)
    if named := re.search(r"(?:label=|named\()'([^']+)'", source):
        return named[1]
    words = re.findall(r"[^\W\d_]{2,}", re.sub(r"\.(?:ref|text|value)s?\b|figures\.", " ", source))
    return " ".join(words[:4]).capitalize() or "Figure"
