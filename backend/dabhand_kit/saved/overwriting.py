"""Telling the files that Python code replaces from those that it builds on."""

import ast
import re

from dabhand_kit.saved.trees import called, parents_in

_WRITERS = re.compile(r"save|savefig|write_text|write_bytes|to_[a-z]+|SimpleDocTemplate|Canvas")


def overwritten(code: str) -> list[str]:
    """The paths that it plainly writes afresh, and never reads."""
    tree = ast.parse(code)
    parents = parents_in(tree)
    named = {
        one.targets[0].id: one.value
        for one in ast.walk(tree)
        if isinstance(one, ast.Assign) and isinstance(one.targets[0], ast.Name)
    }

    def only_writes(node: ast.AST, depth: int = 0) -> bool:
        match parents.get(node):
            case ast.Assign(targets=[ast.Name(id=name)]) if named[name] is node and not depth:
                uses = (n for n in ast.walk(tree) if isinstance(n, ast.Name) and n.id == name)
                return all(only_writes(n, 1) for n in uses if isinstance(n.ctx, ast.Load))
            case ast.Call() as call if called(call) == "open":
                modes = [*call.args[1:2], *(k.value for k in call.keywords if k.arg == "mode")]
                return any(isinstance(m, ast.Constant) and "w" in str(m.value) for m in modes)
            case ast.Call() as call if called(call) in ("Path", "str"):
                return only_writes(call, depth)
            case ast.Call() as call:
                return called(call) == "print" or bool(_WRITERS.fullmatch(called(call)))
            case ast.Attribute(attr=name):
                return bool(_WRITERS.fullmatch(name))
        return False

    texts = [n for n in ast.walk(tree) if isinstance(n, ast.Constant) and isinstance(n.value, str)]
    read = {one.value for one in texts if not only_writes(one)}
    return sorted({str(one.value) for one in texts if one.value not in read})
