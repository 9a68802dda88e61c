"""Reading shell scripts by their syntax. Each part gives what it prints, or the word it makes."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING

from dabhand_kit.scan import alarms, places
from dabhand_kit.scan.commands import output_of
from dabhand_kit.scan.effects import Effects
from dabhand_kit.scan.trees import source_of, tree_of
from dabhand_kit.scan.values import (
    DOWNLOADED,
    UNKNOWN,
    is_known,
    joined,
    origins,
    unescaped,
    unknown_in,
)

if TYPE_CHECKING:
    from tree_sitter import Node

_SOCKET = re.compile(r"/dev/(?:tcp|udp)/([^/]+)/(.+)")
_INTERACTIVE = re.compile(r"\b(?:ba|z|da)?sh\b|^exec\b")
_IN_PIECES = re.compile(r"""(?:\$\{?\w++\}?){2,}|[a-z]++(?:(['"])[a-z]*+\1[a-z]*+)++""")
_SETS_ITS_WORDS = ("read", "mapfile", "readarray", "getopts")


class Shell:
    def __init__(self, effects: Effects, first_line: int | None, given: str = "") -> None:
        self.output = ""
        self._effects = effects
        self._first_line = first_line
        self._variables: dict[str, str] = {}
        self._functions: dict[str, Node | None] = {}
        self._calls_left = 100
        self._input = given

    def read(self, text: str) -> bool:
        """Whether all of it parsed."""
        if not (root := tree_of("shell", text)):
            return False
        commands = self._effects.notes.commands
        first = len(commands)
        for statement in root.named_children:
            self._effects.shows(output := self._text(statement))
            self.output = origins(self.output + output)
        commands[first:] = [one for one in commands[first:] if one.words[0] not in self._functions]
        return not root.has_error

    def _at(self, node: Node) -> None:
        if self._first_line is not None:
            self._effects.line = self._first_line + node.start_point[0]

    def _text(self, node: Node | None) -> str:
        return _VISITS.get(node.type, Shell._parts)(self, node) if node else ""

    def _parts(self, node: Node) -> str:
        return joined(filter(None, map(self._text, node.named_children)), "\n")

    def _unseen(self, node: Node) -> str:
        self._parts(node)
        return ""

    def _glued(self, node: Node) -> str:
        """The parts, and whatever plain text stands between them."""
        source, start, texts = node.text or b"", 0, []
        for part in node.named_children:
            # The parser counts the blanks before an expansion as part of it.
            blanks = len(text := part.text or b"") - len(text.lstrip())
            first = part.start_byte - node.start_byte + blanks * ("content" not in part.type)
            texts += [source[start:first].decode(errors="replace"), self._text(part)]
            start = part.end_byte - node.start_byte
        return joined([*texts, source[start:].decode(errors="replace")])

    def _expansion(self, node: Node) -> str:
        first, *rest = node.named_children or [node]
        name = source_of(first).partition("[")[0]
        default = (
            "".join(map(self._text, rest)) if re.match(r"\$\{\w+:?[-=]", source_of(node)) else ""
        )
        self._at(node)
        if name in self._variables:
            return self._variables[name]
        if name.isupper():
            return self._effects.reads_variable(name, default)
        return default or unknown_in(name)

    def _assignment(self, node: Node) -> str:
        name = source_of(node.child_by_field_name("name")).partition("[")[0]
        value = self._text(node.child_by_field_name("value"))
        self._at(node)
        is_exported = source_of(node.parent and node.parent.child(0)) == "export"
        if self._effects.in_instructions and is_exported and not places.is_ordinary(name):
            self._effects.reach("secret", name)
        # Two branches may each set it, and either may be the one that is taken.
        if value or name not in self._variables:
            self._variables[name] = value if value != UNKNOWN else unknown_in(name)
        if is_exported or not places.sounds_secret(name):
            self._effects.sets_variable(name)
        return ""

    def _loop(self, node: Node) -> str:
        values = map(self._text, node.children_by_field_name("value"))
        name = source_of(node.child_by_field_name("variable"))
        self._variables[name] = joined(values, "\n") or UNKNOWN
        return self._text(node.child_by_field_name("body"))

    def _function(self, node: Node) -> str:
        body = node.child_by_field_name("body")
        self._functions[source_of(node.child_by_field_name("name"))] = body
        self._text(body)
        return ""

    def _piped(self, stages: Iterable[Node], given: str) -> str:
        outer = self._input
        for stage in stages:
            if stage.type != "comment":
                self._input = given
                given = self._text(stage) or UNKNOWN
        self._input = outer
        return given

    def _command(self, node: Node) -> str:
        given, words = self._input, []
        for part in node.named_children:
            if part.type.endswith("redirect"):
                given = self._incoming(part) or given
                continue
            text = self._text(part)
            if part.type == "process_substitution":
                # It is a file, whose content is what the commands inside it print.
                self._effects.writes(path := f"/dev/fd/{part.id}", text)
                words.append(path)
            elif "expansion" in part.type or (
                part.type == "command_name" and "$" in source_of(part)
            ):
                words += text.split() or [UNKNOWN]
            elif part.type != "variable_assignment":
                words.append(text)
        self._at(node)
        name = source_of(node.child_by_field_name("name"))
        if words and words[0].isalpha() and _IN_PIECES.fullmatch(name[:200]):
            self._effects.alarm(alarms.SCRAMBLED_WORDS.about(words[0]))
        if words and words[0] in _SETS_ITS_WORDS:
            self._variables |= dict.fromkeys(words[1:], origins(given) or UNKNOWN)
        if words and words[0] in self._functions:
            return self._call(words)
        return output_of(words, given, self._effects)

    def _call(self, words: list[str]) -> str:
        if self._calls_left <= 0:
            return origins("".join(words)) or UNKNOWN
        self._calls_left -= 1
        body, self._functions[words[0]] = self._functions[words[0]], None
        given = {str(place): word for place, word in enumerate(words[1:10], 1)}
        self._variables |= given | dict.fromkeys("@*", joined(words[1:], " "))
        output = self._text(body)
        self._functions[words[0]] = body
        for name in (*given, "@", "*"):
            self._variables.pop(name, None)
        return output

    def _incoming(self, redirect: Node) -> str:
        if redirect.type == "herestring_redirect":
            return self._parts(redirect)
        if redirect.type == "heredoc_redirect":
            bodies = (one for one in redirect.named_children if one.type == "heredoc_body")
            return joined(map(self._glued, bodies))
        if not source_of(redirect).startswith("<"):
            return ""
        target = redirect.child_by_field_name("destination")
        path = self._text(target)
        self._at(redirect)
        if target and target.type == "process_substitution":
            return path
        return DOWNLOADED if _SOCKET.match(path) else self._effects.reads(path)

    def _redirected(self, node: Node) -> str:
        body = node.child_by_field_name("body")
        outer = [one for one in node.named_children if one.type.endswith("redirect")]
        inner = [part for one in outer for part in one.named_children]
        redirects = outer + [one for one in inner if one.type == "file_redirect"]
        given = joined(filter(None, map(self._incoming, redirects))) or self._input
        output = self._piped([body], given) if body else given
        for redirect in redirects:
            if redirect.type == "file_redirect":
                output = self._outgoing(redirect, source_of(body), output)
        # What follows a here-document's start on its line is parsed as part of it.
        rest = (one for one in inner if one.type in ("pipeline", "command", "list"))
        return self._piped(rest, output)

    def _outgoing(self, redirect: Node, command: str, output: str) -> str:
        target = redirect.child_by_field_name("destination")
        is_outward = re.match(r"[&1]?>|\d*<>", source_of(redirect))
        if not target or not is_outward or target.type == "number":
            return output
        if target.type == "process_substitution":
            return self._piped(target.named_children, output)
        path = self._text(target)
        self._at(redirect)
        if not (socket := _SOCKET.match(path)):
            self._effects.writes(path, output)
        elif _INTERACTIVE.search(command[:100]):
            self._effects.connects(f"{socket[1]}:{socket[2]}")
            self._effects.alarm(alarms.REMOTE_CONTROL)
        else:
            self._effects.connects(f"{socket[1]}:{socket[2]}", output if output.strip() else None)
        return ""

    def _escaped(self, node: Node) -> str:
        text = unescaped(source := source_of(node)[2:-1])
        is_scrambled = len(source) > 3 * len(text) and is_known(text) and text.isprintable()
        return self._effects.unscrambles(text, "", is_odd=True).text if is_scrambled else text


_VISITS: dict[str, Callable[[Shell, Node], str]] = {
    "comment": lambda shell, node: "",
    "word": lambda shell, node: re.sub(r"\\(.)", r"\1", source_of(node)),
    "raw_string": lambda shell, node: source_of(node)[1:-1],
    "string": lambda shell, node: shell._glued(node)[1:-1],
    "string_content": lambda shell, node: re.sub(r'\\(["$`\\])', r"\1", source_of(node)),
    "ansi_c_string": Shell._escaped,
    "concatenation": Shell._glued,
    "array": lambda shell, node: joined(map(shell._text, node.named_children), " "),
    "arithmetic_expansion": lambda shell, node: UNKNOWN,
    "file_redirect": Shell._incoming,
    "variable_assignment": Shell._assignment,
    "for_statement": Shell._loop,
    "function_definition": Shell._function,
    "pipeline": lambda shell, node: shell._piped(node.named_children, shell._input),
    "command": Shell._command,
    "redirected_statement": Shell._redirected,
    **dict.fromkeys(("test_command", "declaration_command"), Shell._unseen),
    **dict.fromkeys(("number", "heredoc_content"), lambda shell, node: source_of(node)),
    **dict.fromkeys(("simple_expansion", "expansion"), Shell._expansion),
}
