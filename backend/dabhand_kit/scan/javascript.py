"""Reading JavaScript and TypeScript by their syntax."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING

from dabhand_kit.scan import alarms
from dabhand_kit.scan.calls import Call
from dabhand_kit.scan.calls.environment import IS_ENVIRONMENT
from dabhand_kit.scan.flow import OWN, Flow, Function, either
from dabhand_kit.scan.notes import Import
from dabhand_kit.scan.trees import source_of, tree_of
from dabhand_kit.scan.values import (
    DECODED,
    NOTHING,
    Value,
    is_known,
    joined,
    known_part,
    listed,
    made_from,
    record,
    unescaped,
)

if TYPE_CHECKING:
    from tree_sitter import Node

_FUNCTIONS = (
    "arrow_function",
    "function_expression",
    "function_declaration",
    "generator_function_declaration",
    "method_definition",
)
_WRAPPERS = (
    "await_expression",
    "parenthesized_expression",
    "template_substitution",
    "spread_element",
    "as_expression",
    "non_null_expression",
    "computed_property_name",
)
_HANDS_ON = frozenset(("then", "map", "flatMap", "forEach", "filter"))


class JavaScript(Flow):
    def read(self, text: str, language: str) -> bool:
        """Whether all of it parsed."""
        if not (root := tree_of(language, text)):
            return False
        self._value(root)
        self.finish()
        return not root.has_error

    def _value(self, node: Node | None) -> Value:
        return (_VISITS.get(node.type, JavaScript._parts)(self, node) if node else None) or NOTHING

    def _field(self, node: Node, name: str) -> Value:
        return self._value(node.child_by_field_name(name))

    def _all(self, nodes: Iterable[Node]) -> list[Value]:
        return [self._value(node) for node in nodes if node.type != "comment"]

    def _parts(self, node: Node) -> None:
        self._all(node.named_children)

    def _block(self, node: Node) -> None:
        """A function may be called above the place where it is written."""
        self._all(sorted(node.named_children, key=lambda one: one.type != "function_declaration"))

    def _string(self, node: Node) -> Value:
        text = joined(part.text for part in self._all(node.named_children))
        self.at(node.start_point[0])
        return self.literal(text)

    def _module(self, name: str) -> Value:
        if is_known(name):
            self.effects.imports(Import("javascript", name, self.effects.line, self.tries > 0))
        self.effects.evaluates(name[:1] + self.effects.written_to(name))
        if name.startswith(("http://", "https://")):
            self.effects.alarm(alarms.INSTALLS_FROM_ADDRESS)
        return self.named(known_part(name).removeprefix("node:").removesuffix("/promises"))

    def _import(self, node: Node) -> None:
        if not (source := node.child_by_field_name("source")):
            return self._parts(node)
        module = self._module(self._value(source).text)
        clauses = (one for one in node.named_children if one.type == "import_clause")
        for part in (part for clause in clauses for part in clause.named_children):
            if part.type != "named_imports":
                self.assign(source_of(part).split()[-1], module)
                continue
            for names in (source_of(one).split() for one in part.named_children):
                self.assign(names[-1], self.member(module, names[0]))
        return None

    def _try(self, node: Node) -> None:
        self.tries += 1
        self._parts(node)
        self.tries -= 1

    def _function(self, node: Node) -> Value:
        several = node.child_by_field_name("parameters")
        given = several.named_children if several else [node.child_by_field_name("parameter")]
        body = node.child_by_field_name("body")

        def run() -> None:
            for place, parameter in enumerate(given):
                self._bind(parameter, self.variable(f"#{place}"))
            self.returned.append(self._value(body))

        parameters = [(f"#{place}", NOTHING) for place in range(len(given))]
        lines = (node.end_byte - node.start_byte) // 40
        value = self.define(node.id, Function(parameters, run, lines, self.scope))
        if name := source_of(node.child_by_field_name("name")):
            (self.members if node.type == "method_definition" else self.scope)[name] = value
        return value

    def _bind(self, target: Node | None, value: Value, declares: bool = True) -> Value:
        if not target:
            return value
        inner = target.child_by_field_name("left") or target.child_by_field_name("pattern")
        if inner:
            default = target.child_by_field_name("right") or target.child_by_field_name("value")
            self._bind(inner, either([value, self._value(default)]))
        elif target.type in ("identifier", "shorthand_property_identifier_pattern"):
            self.assign(source_of(target), value, declares)
        elif target.type in ("object_pattern", "array_pattern"):
            for part in target.named_children:
                key = part.child_by_field_name("key")
                name = source_of(key or part.child_by_field_name("left") or part)
                is_named = target.type == "object_pattern" and name.isidentifier()
                inner = part.child_by_field_name("value") if key else part
                self._bind(inner, self.member(value, name) if is_named else Value(value.text))
        elif holder := target.child_by_field_name("object"):
            owner, name = self._value(holder), self._key(target)
            if IS_ENVIRONMENT(owner.name):
                self.effects.sets_variable(name)
            elif owner is OWN:
                self.members[name] = value
            elif holder.type == "identifier":
                self._bind(holder, owner._replace(text=made_from([owner, value])), declares=False)
        return value

    def _key(self, node: Node) -> str:
        if name := node.child_by_field_name("property"):
            return source_of(name)
        return self._field(node, "index").text.replace(DECODED, "")

    def _member(self, node: Node) -> Value:
        owner, name = self._field(node, "object"), self._key(node)
        self.at(node.start_point[0])
        if name in ("promises", "default"):
            return owner
        return self.member(owner, name)

    def _object(self, node: Node) -> Value:
        return record(
            (source_of(key).strip("'\""), self._field(part, "value"))
            if (key := part.child_by_field_name("key"))
            else (source_of(part)[:40], self._value(part))
            for part in node.named_children
        )

    def _operation(self, node: Node) -> Value:
        rights = []
        while node.type == "binary_expression" and (left := node.child_by_field_name("left")):
            rights.append(node)  # A long sum is too deep for recursion.
            node = left
        value = self._defaulted(node, rights[-1]) or self._value(node)
        for step in reversed(rights):
            operator, right = source_of(step.child(1)), self._field(step, "right")
            if operator == "+":
                value = self.added(value, right)
            elif operator == "^":
                value = Value(DECODED)
            else:
                value = either([value, right]) if operator in ("||", "??", "&&") else NOTHING
        return value

    def _defaulted(self, first: Node, step: Node) -> Value | None:
        """`process.env.X || "usual"` does without the variable."""
        default = step.child_by_field_name("right")
        is_plain = default and default.type in ("string", "number")
        if not is_plain or source_of(step.child(1)) not in ("||", "??"):
            return None
        if not IS_ENVIRONMENT(source_of(first.child_by_field_name("object"))):
            return None
        self.at(first.start_point[0])
        return Value(self.effects.reads_variable(self._key(first), self._value(default).text))

    def _loop(self, node: Node) -> None:
        self._bind(node.child_by_field_name("left"), Value(self._field(node, "right").text))
        self._field(node, "body")

    def _call(self, node: Node) -> Value:
        callee = node.child_by_field_name("function") or node.child_by_field_name("constructor")
        owner, method = NOTHING, ""
        if callee and (holder := callee.child_by_field_name("object")):
            owner, method = self._value(holder), self._key(callee)
            name = "" if IS_ENVIRONMENT(owner.name) else self.member(owner, method).name
        else:
            holder, name = None, self._value(callee).name
        given = node.child_by_field_name("arguments")
        is_list = given and given.type == "arguments"
        arguments = self._all(given.named_children) if given and is_list else [self._value(given)]
        self.at(node.start_point[0])
        if name in ("require", "import") and arguments:
            return self._module(arguments[0].text)
        options = {key: value for one in arguments for key, value in one.fields}
        call = Call(name, method, owner, arguments, options)
        if holder and (grown := self.grown(call)):
            self._bind(holder, grown, declares=False)
        return self._call_back(call, self.call(call))

    def _call_back(self, call: Call, result: Value) -> Value:
        """A function that is handed to a call gets what the call gives."""
        hands_on = call.method in _HANDS_ON
        for argument in call.arguments:
            if self.is_function(argument) or (hands_on and argument.name):
                given = call.owner._replace(items=()) if hands_on else result
                answer = self.call(Call(argument.name, "", NOTHING, [given, given], {}))
                result = answer if hands_on and call.method != "filter" else result
        return result


_VISITS: dict[str, Callable[[JavaScript, Node], Value | None]] = {
    "identifier": lambda flow, node: flow.variable(source_of(node)),
    "shorthand_property_identifier": lambda flow, node: flow.variable(source_of(node)),
    "import": lambda flow, node: Value(name="import"),
    "this": lambda flow, node: OWN,
    "number": lambda flow, node: Value(source_of(node)),
    "regex": lambda flow, node: Value(source_of(node.child_by_field_name("pattern"))),
    "string_fragment": lambda flow, node: Value(source_of(node)),
    "escape_sequence": lambda flow, node: Value(unescaped(source_of(node))),
    "array": lambda flow, node: listed(flow._all(node.named_children)),
    "object": JavaScript._object,
    "binary_expression": JavaScript._operation,
    "ternary_expression": lambda flow, node: either(flow._all(node.named_children)[1:]),
    "variable_declarator": lambda flow, node: flow._bind(
        node.child_by_field_name("name"), flow._field(node, "value")
    ),
    "assignment_expression": lambda flow, node: flow._bind(
        node.child_by_field_name("left"), flow._field(node, "right"), declares=False
    ),
    "augmented_assignment_expression": lambda flow, node: flow._bind(
        node.child_by_field_name("left"),
        flow.added(flow._field(node, "left"), flow._field(node, "right")),
        declares=False,
    ),
    "return_statement": lambda flow, node: flow.returned.extend(flow._all(node.named_children)),
    "for_in_statement": JavaScript._loop,
    "try_statement": JavaScript._try,
    **dict.fromkeys(("program", "statement_block"), JavaScript._block),
    **dict.fromkeys(("import_statement", "export_statement"), JavaScript._import),
    **dict.fromkeys(("string", "template_string"), JavaScript._string),
    **dict.fromkeys(("member_expression", "subscript_expression"), JavaScript._member),
    **dict.fromkeys(("call_expression", "new_expression"), JavaScript._call),
    **dict.fromkeys(_FUNCTIONS, JavaScript._function),
    **dict.fromkeys(_WRAPPERS, lambda flow, node: either(flow._all(node.named_children[:1]))),
}
