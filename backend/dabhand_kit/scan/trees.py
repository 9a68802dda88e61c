"""The parsers. A user's own image may lack all but Python's."""

import ast
import warnings
from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from tree_sitter import Node, Parser

_GRAMMARS = {
    "shell": ("tree_sitter_bash", "language"),
    "javascript": ("tree_sitter_javascript", "language"),
    "typescript": ("tree_sitter_typescript", "language_typescript"),
    "tsx": ("tree_sitter_typescript", "language_tsx"),
}


def python_tree_of(text: str) -> tuple[ast.Module | None, bool]:
    """And whether it is whole. A few lines of a newer or older Python are passed over."""
    for left_out in range(6):
        try:
            with warnings.catch_warnings(action="ignore"):
                return ast.parse(text), not left_out
        except (SyntaxError, ValueError) as error:
            lines, row = text.split("\n"), (getattr(error, "lineno", None) or 0) - 1
            if not 0 <= row < len(lines):
                break
            indent = lines[row].removesuffix(lines[row].lstrip())
            lines[row] = indent + ("if _:" if lines[row].rstrip().endswith(":") else "pass")
            text = "\n".join(lines)
    return None, False


def tree_of(language: str, text: str) -> "Node | None":
    """None if there is no parser. What does not parse is in the tree, as errors."""
    if not (parser := _parser(language)):
        return None
    root = parser.parse(text.encode(errors="replace")).root_node
    if language == "typescript" and root.has_error:
        with_markup = tree_of("tsx", text)
        return with_markup if with_markup and not with_markup.has_error else root
    return root


def source_of(node: "Node | None") -> str:
    return (node.text or b"").decode(errors="replace") if node else ""


@cache
def _parser(language: str) -> "Parser | None":
    module, function = _GRAMMARS[language]
    try:
        from tree_sitter import Language, Parser

        return Parser(Language(getattr(import_module(module), function)()))
    except (ImportError, TypeError, ValueError):  # The last two: a version that does not fit.
        return None
