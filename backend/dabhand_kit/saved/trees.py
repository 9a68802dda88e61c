"""Finding one's way in a Python syntax tree."""

import ast
import json
import re
from collections.abc import Iterator

_MONTH = re.compile(
    r"(?i)(?:(?<!per_)month(?P<several>s)?|(?<![^\W_])(?:m|mm|mo|mon|mth)|\[5:7\]|'-'\)\[1\])"
    r"(?:_?(?:num|number|no|nr|str|name|abbr|filter|wanted|to_\w+))?(?:\W+(?:astype|int|str))*\W*$"
)


def called(call: ast.Call) -> str:
    return getattr(call.func, "attr", None) or getattr(call.func, "id", "")


def parents_in(tree: ast.AST) -> dict[ast.AST, ast.AST]:
    return {child: node for node in ast.walk(tree) for child in ast.iter_child_nodes(node)}


def literal(node: ast.expr) -> object:
    """As JSON would give it."""
    try:
        return json.loads(json.dumps(ast.literal_eval(node)))
    except (ValueError, TypeError):
        return None


def number_in(node: ast.AST | None) -> int | None:
    """Of a literal such as 11 or "09"."""
    written = str(node.value) if isinstance(node, ast.Constant) else ""
    return int(written) if re.fullmatch(r"[0-9]{1,4}", written) else None


def is_a_month(source: str, several: bool = False) -> bool:
    """`rows.Sold.dt.month` is, but neither `this_month.Hours` nor `len(this_month)`."""
    found = _MONTH.search(source)
    return bool(found and (several or not found["several"]) and not source.startswith("len("))


def named_values(tree: ast.AST) -> Iterator[tuple[str, ast.expr]]:
    """Each with the name that it is given, or with what it is compared to."""
    functions = {n.name: n.args.args for n in ast.walk(tree) if isinstance(n, ast.FunctionDef)}
    for node in ast.walk(tree):
        match node:
            case ast.Compare(left=left, comparators=others):
                for one, other in zip([left, *others], others, strict=False):
                    yield from ((ast.unparse(one), other), (ast.unparse(other), one))
            case ast.Assign(targets=[ast.Tuple(elts=names)], value=ast.Tuple(elts=values)):
                yield from zip(map(ast.unparse, names), values, strict=False)
            case (
                ast.Assign(targets=[target], value=value)
                | ast.AnnAssign(target=target, value=ast.expr() as value)
                | ast.For(target=target, iter=value)
                | ast.comprehension(target=target, iter=value)
            ):
                yield ast.unparse(target), value
            case ast.keyword(arg=str(name), value=value):
                yield name, value
            case ast.Call(func=ast.Name(id=name), args=values) if name in functions:
                yield from zip((one.arg for one in functions[name]), values, strict=False)
            case ast.Call(func=ast.Attribute(value=of, attr="isin" | "eq"), args=[value]):
                yield ast.unparse(of), value
            case ast.Subscript(value=ast.Attribute(attr="month_name" | "month_abbr"), slice=value):
                yield "month", value
