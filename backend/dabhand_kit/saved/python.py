"""Rewriting the model's Python, so that it takes as data whatever was typed of that one run."""

import ast
import copy
import json
import re
from collections.abc import Iterator, Mapping, Sequence
from posixpath import basename

from dabhand_kit.saved.calendar import last_day_of, spelt
from dabhand_kit.saved.leftovers import precautions
from dabhand_kit.saved.month_numbers import month_numbers
from dabhand_kit.saved.rows import folded
from dabhand_kit.saved.slots import SLOT, json_in, pieces, slot
from dabhand_kit.saved.trees import called, literal, parents_in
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
    numbers = month_numbers(tree, typed.months) if typed.months else {}
    rewriter = _Rewriter(tree, typed, numbers, prints_are_read)
    lines = code.encode().splitlines(True)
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
    opening += precautions(tree, numbers, typed)
    return (source[:at] + (_IMPORT + opening).encode() + source[at:]).decode()


class _Rewriter:
    def __init__(
        self, tree: ast.AST, typed: Typed, numbers: Mapping[ast.AST, str], prints_are_read: bool
    ) -> None:
        self._typed = typed
        self._parents = parents_in(tree)
        self._prints_are_read = prints_are_read
        self._numbers = numbers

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
                return self._month_number(self._typed.use(self._numbers[node]), value)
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
            case ast.List() | ast.Dict() if self._has_rows(data := literal(node)):
                new = json.loads(self._typed.document(json.dumps(data)))
                return _filled(ast.parse(repr(new), mode="eval").body)
            case ast.List(elts=parts) | ast.Tuple(elts=parts) if len(parts) > 1:
                return self._documents(parts)
            case ast.Call(args=[ast.Constant(value=number)]) if called(node) == "given":
                name = self._typed.use("given_" + re.sub(r"\W+", "_", str(number)).strip("_"))
                self._typed.found.givens[name] = str(number)
                return ast.Call(node.func, [_given(name)], [])
        return None

    def _month_number(self, name: str, value: object) -> ast.expr:
        if isinstance(value, str):
            return _given(name)
        months = self._typed.months
        ends_a_range = months and str(value) != spelt(name, months.month, months.today)
        return _given(name, "int({}) + 1" if ends_a_range else "int({})")

    def _text(
        self, node: ast.expr, text: str, values: Sequence[ast.FormattedValue], is_inner: bool
    ) -> ast.expr:
        above, text = list(self._above(node)), self._with_its_last_day(text)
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

    def _with_its_last_day(self, text: str) -> str:
        """As in f"{month}-30". A 31st may stay, since it leaves nothing out of any month."""
        if not (months := self._typed.months) or (days := last_day_of(months.index)) == 31:
            return text
        return re.sub(rf"(?:(?<=\ue001)|^)-{days}$", f"-{slot('last_day')}", text)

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
        months, text = self._typed.months, str(literal(node))
        if months and (run := months.run_from_january(text)):
            self._typed.found.copied.append(f"the months {run}")
        return bool(months and months.are_listed_in(text))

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


def _label(value: ast.expr) -> str:
    """The one that the code gives it, if any. A variable's name is not for readers."""
    named = re.search(r"(?:label=|named\()'([^']+)'", ast.unparse(value))
    return named[1] if named else ""
