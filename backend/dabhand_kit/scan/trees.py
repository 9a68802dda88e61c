"""The parsers for what is not Python. A user's own image may lack them."""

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
