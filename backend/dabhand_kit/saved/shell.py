"""Rewriting the model's shell commands, so that each slot is a variable, rightly quoted."""

import re
import shlex

from dabhand_kit.saved import python
from dabhand_kit.saved.given import PREFIX
from dabhand_kit.saved.slots import SLOT, json_in
from dabhand_kit.saved.typed import Typed
from dabhand_kit.saved.wording import HOLE, hole

_COMMAND = r"\$\((?:[^()]|\([^()]*\))*\)"
_QUOTED = rf"""'[^']*'|"(?:{_COMMAND}|[^"\\]|\\.)*+\""""
_PIECE = re.compile(
    r"(?P<opening><<-?[ \t]*(?P<quote>['\"]?)(?P<end>\w+)(?P=quote))(?P<rest>[^\n]*\n)"
    r"(?P<body>.*?)(?=^\t*(?P=end)$)"
    rf"|(?P<python>\bpython3? -c )(?P<code>{_QUOTED})"
    rf"|(?P<quoted>{_QUOTED})|(?<!\S)#[^\n]*|(?P<word>(?:[^\s'\"<>|&;()\\]|\\.)+)",
    re.DOTALL | re.MULTILINE,
)
_IS_PYTHON = re.compile(r"\bpython3?(?: -)?\s*$|>\s*\S+\.py\b")
"""Of a command that runs its input as Python, or saves it as a module."""


def rewritten(command: str, typed: Typed) -> str:
    def piece(found: re.Match[str]) -> str:
        if found["opening"]:
            return _here_document(found, typed)
        if found["code"] and not (found["code"][0] == '"' and "$" in found["code"]):
            (code,) = shlex.split(found["code"])
            return found["python"] + shlex.quote(python.rewritten(code, typed))
        if text := found["code"] or found["quoted"]:
            return (found["python"] or "") + _quoted(text, typed)
        return _expanding(typed.name(found["word"]), '"{}"') if found["word"] else found[0]

    return _PIECE.sub(piece, command)


def _quoted(text: str, typed: Typed) -> str:
    quote, inside, commands = text[0], text[1:-1], list[str]()

    def set_aside(found: re.Match[str]) -> str:
        commands.append(f"$({rewritten(found[0][2:-1], typed)})")
        return hole(len(commands) - 1)

    inside = re.sub(_COMMAND, set_aside, inside) if quote == '"' else inside
    if quote == "'" and json_in(inside) is not None:
        inside = typed.document(inside, can_repeat=False)
    elif " " in inside:
        inside = typed.prose(inside, ["Figure"] * len(commands))
    else:
        inside = typed.name(inside)
    inside = _expanding(inside, "{}" if quote == '"' else "'\"{}\"'")
    return quote + HOLE.sub(lambda found: commands[int(found[1])], inside) + quote


def _here_document(found: re.Match[str], typed: Typed) -> str:
    before = re.split(r"[\n;&|]", found.string[: found.start()])[-1]
    rest, body, opening = rewritten(found["rest"], typed), found["body"], found["opening"]
    if _IS_PYTHON.search(before) or re.match(r"\s*>\s*\S+\.py\b", found["rest"]):
        return opening + rest + python.rewritten(body, typed)
    body = typed.document(body, can_repeat=False).rstrip("\n") + "\n"
    if found["quote"]:
        opening, body = opening.replace(found["quote"], ""), re.sub(r"[\\$`]", r"\\\g<0>", body)
    return opening + rest + _expanding(body, "{}")


def _expanding(text: str, form: str) -> str:
    return SLOT.sub(lambda found: form.format(f"${{{PREFIX}{found[1]}:?}}"), text)
