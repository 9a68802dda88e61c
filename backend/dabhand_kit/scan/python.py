"""Reading Python by its syntax."""

import ast
from collections.abc import Callable, Iterable
from typing import Any

from dabhand_kit.scan.calls import Call
from dabhand_kit.scan.calls.environment import IS_ENVIRONMENT, note_search
from dabhand_kit.scan.flow import OWN, Flow, Function, either
from dabhand_kit.scan.notes import Import
from dabhand_kit.scan.trees import python_tree_of
from dabhand_kit.scan.values import (
    DECODED,
    NOTHING,
    Value,
    joined,
    known_part,
    listed,
    made_from,
    record,
)

_STARRED = {
    "os": "system popen environ getenv dup2",
    "subprocess": "run call check_call check_output Popen",
    "base64": "b64decode",
    "socket": "socket create_connection",
    "requests": "get post put",
    "urllib.request": "urlopen urlretrieve Request",
}
"""What matters of all that `from ... import *` brings."""
_Definition = ast.FunctionDef | ast.AsyncFunctionDef | ast.Lambda
_Comprehension = ast.ListComp | ast.SetComp | ast.GeneratorExp | ast.DictComp


class Python(Flow):
    def read(self, text: str) -> bool:
        """Whether all of it parsed."""
        module, is_whole = python_tree_of(text)
        self._value(module)
        self.finish()
        return is_whole

    def _value(self, node: ast.AST | None) -> Value:
        return _VISITS.get(type(node), Python._parts)(self, node) or NOTHING

    def _all(self, nodes: Iterable[ast.AST | None]) -> list[Value]:
        return [self._value(node) for node in nodes]

    def _parts(self, node: ast.AST | None) -> None:
        if node:
            self._all(ast.iter_child_nodes(node))

    def _constant(self, node: ast.Constant) -> Value:
        if isinstance(given := node.value, bytes):
            given = given.decode("latin-1")
        if not isinstance(given, str):
            return Value(str(given) if isinstance(given, int) and abs(given) < 1e6 else "")
        self.at(node.lineno - 1)
        return self.literal(given)

    def _import(self, node: ast.Import | ast.ImportFrom) -> None:
        self.at(node.lineno - 1)
        for alias in node.names:
            name = bound = alias.name
            if isinstance(node, ast.ImportFrom):
                module = "." * node.level + (f"{node.module}." if node.module else "")
                name = bound = f"{module}{name}".removesuffix(".*")
            elif not alias.asname:
                bound = name.partition(".")[0]
            for member in _STARRED.get(name, "").split() if alias.name == "*" else ():
                self.assign(member, self.named(f"{name}.{member}"))
            self.assign(alias.asname or alias.name.partition(".")[0], self.named(bound))
            self.effects.imports(Import("python", name, self.effects.line, self.tries > 0))

    def _try(self, node: ast.Try) -> None:
        self.tries += 1
        self._all([*node.body, *node.handlers])
        self.tries -= 1
        self._all([*node.orelse, *node.finalbody])

    def _function(self, node: _Definition) -> Value:
        given, scope = node.args, self.scope
        names = [one.arg for one in (*given.posonlyargs, *given.args)]
        defaults = [None] * (len(names) - len(given.defaults)) + [*given.defaults]
        names += [one.arg for one in given.kwonlyargs]
        values = [one if one.text else NOTHING for one in self._all(defaults + given.kw_defaults)]
        parameters = [*zip(names, values, strict=True)]
        if names[:1] in (["self"], ["cls"]):
            scope = scope.new_child({parameters.pop(0)[0]: OWN})
        parameters += [(one.arg, NOTHING) for one in (given.vararg, given.kwarg) if one]
        body = [ast.Return(node.body)] if isinstance(node, ast.Lambda) else node.body
        lines = (node.end_lineno or 0) - node.lineno
        value = self.define(id(node), Function(parameters, lambda: self._all(body), lines, scope))
        if not isinstance(node, ast.Lambda):
            self._all(node.decorator_list)
            self.assign(node.name, value)
        return value

    def _class(self, node: ast.ClassDef) -> None:
        self.assign(node.name, OWN)
        self.scope = self.scope.new_child()
        self._all([*node.bases, *node.decorator_list, *node.body])
        # Its methods keep this scope, and must not take one another for globals.
        self.members |= self.scope.maps[0]
        self.scope.maps[0].clear()
        self.scope = self.scope.parents

    def _bind(self, target: ast.AST | None, value: Value) -> Value:
        match target:
            case ast.Name(name):
                self.assign(name, value)
            case ast.Tuple(parts) | ast.List(parts):
                fits = len(parts) == len(value.items)
                for place, part in enumerate(parts):
                    self._bind(part, value.items[place] if fits else Value(value.text))
            case ast.Attribute(ast.Name("self"), name):
                self.members[name] = value
            case ast.Subscript(holder, key):
                owner, name = self._value(holder), self._value(key).text
                if IS_ENVIRONMENT(owner.name):
                    self.effects.sets_variable(name)
                else:
                    fields = (*owner.fields[:50], (name, value))
                    self._bind(holder, Value(made_from([owner, value]), fields=fields))
        return value

    def _assign(self, node: ast.Assign) -> None:
        value = self._value(node.value)
        for target in node.targets:
            self._bind(target, value)

    def _loop(self, node: ast.For | ast.AsyncFor) -> None:
        self._bind(node.target, Value(self._value(node.iter).text))
        self._all([*node.body, *node.orelse])

    def _comprehension(self, node: _Comprehension) -> Value:
        for loop in node.generators:
            self._bind(loop.target, Value(self._value(loop.iter).text))
            self._all(loop.ifs)
        return listed([self._value(node.value if isinstance(node, ast.DictComp) else node.elt)])

    def _operation(self, node: ast.BinOp) -> Value:
        rights = []
        first: ast.expr = node
        while isinstance(first, ast.BinOp):  # A long sum is too deep for recursion.
            rights.append((first.op, first.right))
            first = first.left
        value = self._value(first)
        for operator, operand in reversed(rights):
            right = self._value(operand)
            if isinstance(operator, ast.Add | ast.Div):
                value = self.added(value, right, "/" * isinstance(operator, ast.Div))
            elif isinstance(operator, ast.Mod):
                value = self.call(Call(".format", "format", value, right.items or [right], {}))
            elif isinstance(operator, ast.BitXor):
                value = Value(DECODED + made_from([value, right]))
            else:
                value = Value(made_from([value, right]))
        return value

    def _comparison(self, node: ast.Compare) -> None:
        left, right, *_ = self._all([node.left, *node.comparators])
        if isinstance(node.ops[0], ast.In):
            self.at(node.lineno - 1)
            note_search(right, left.text, self.effects)

    def _subscript(self, node: ast.Subscript) -> Value:
        owner, key = self._value(node.value), self._value(node.slice).text
        self.at(node.lineno - 1)
        match node.slice:
            case ast.Slice(None, None, ast.UnaryOp()) if not owner.items and len(owner.text) > 3:
                return Value(DECODED + known_part(owner.text)[::-1])
        return self.member(owner, key)

    def _call(self, node: ast.Call) -> Value:
        holder, owner, method = None, NOTHING, ""
        if isinstance(node.func, ast.Attribute):
            holder, method = node.func.value, node.func.attr
            owner = self._value(holder)
            is_plain = IS_ENVIRONMENT(owner.name)
            name = f"{owner.name}.{method}" if is_plain else self.member(owner, method).name
        else:
            name = self._value(node.func).name
        arguments = self._all(node.args)
        keywords = {one.arg or "**": self._value(one.value) for one in node.keywords}
        self.at(node.lineno - 1)
        if name == "map" and arguments:
            name, arguments = arguments[0].name, arguments[1:]
        call = Call(name, method, owner, arguments, keywords)
        if holder and (grown := self.grown(call)):
            self._bind(holder, grown)
        return self.call(call)


_VISITS: dict[type, Callable[[Python, Any], Value | None]] = {
    ast.Constant: Python._constant,
    ast.Name: lambda flow, node: flow.variable(node.id),
    ast.Attribute: lambda flow, node: flow.member(flow._value(node.value), node.attr),
    ast.Subscript: Python._subscript,
    ast.Call: Python._call,
    ast.BinOp: Python._operation,
    ast.Compare: Python._comparison,
    ast.JoinedStr: lambda flow, node: Value(joined(one.text for one in flow._all(node.values))),
    ast.BoolOp: lambda flow, node: either(flow._all(node.values)),
    ast.IfExp: lambda flow, node: either(flow._all([node.test, node.body, node.orelse])[1:]),
    ast.Dict: lambda flow, node: record(
        zip([key.text for key in flow._all(node.keys)], flow._all(node.values), strict=True)
    ),
    ast.Assign: Python._assign,
    ast.AugAssign: lambda flow, node: flow._bind(
        node.target, flow.added(flow._value(node.target), flow._value(node.value))
    ),
    ast.withitem: lambda flow, node: flow._bind(node.optional_vars, flow._value(node.context_expr)),
    ast.Return: lambda flow, node: flow.returned.append(flow._value(node.value)),
    ast.ClassDef: Python._class,
    ast.Try: Python._try,
    **dict.fromkeys(
        (ast.AnnAssign, ast.NamedExpr),
        lambda flow, node: flow._bind(node.target, flow._value(node.value)),
    ),
    **dict.fromkeys(
        (ast.FormattedValue, ast.Await, ast.Starred, ast.Expr),
        lambda flow, node: flow._value(node.value),
    ),
    **dict.fromkeys(
        (ast.List, ast.Tuple, ast.Set), lambda flow, node: listed(flow._all(node.elts))
    ),
    **dict.fromkeys((ast.Import, ast.ImportFrom), Python._import),
    **dict.fromkeys((ast.For, ast.AsyncFor), Python._loop),
    **dict.fromkeys(_Definition.__args__, Python._function),
    **dict.fromkeys(_Comprehension.__args__, Python._comprehension),
}
