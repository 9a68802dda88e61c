"""Rewriting the model's shell commands, so that each slot is a variable, rightly quoted."""

import re
import shlex

from dabhand_kit.saved import python
from dabhand_kit.saved.given import PREFIX
from dabhand_kit.saved.slots import SLOT
from dabhand_kit.saved.typed import Typed

_QUOTED = r"""'[^']*'|"(?:[^"\\]|\\.)*\""""
_PIECE = re.compile(
    r"(?P<opening><<-?[ \t]*(?P<quote>['\"]?)(?P<end>\w+)(?P=quote))(?P<rest>[^\n]*\n)"
    r"(?P<body>.*?)(?=^\t*(?P=end)$)"
    rf"|(?P<python>\bpython3? -c )(?P<code>{_QUOTED})"
    rf"|(?P<quoted>{_QUOTED})|(?<!\S)#[^\n]*|(?P<word>(?:[^\s'\"<>|&;()\\]|\\.)+)",
    re.DOTALL | re.MULTILINE,
)
_RUNS_PYTHON = re.compile(r"\bpython3?\b(?: -)?\s*$|\.py\b")


def rewritten(command: str, typed: Typed) -> str:
    def piece(found: re.Match[str]) -> str:
        if found["opening"]:
            return _here_document(found, typed)
        if found["code"] and not (found["code"][0] == '"' and "$" in found["code"]):
            (code,) = shlex.split(found["code"])
            return found["python"] + shlex.quote(python.rewritten(code, typed))
        if text := found["code"] or found["quoted"]:
            inside = typed.prose(text[1:-1]) if " " in text else typed.name(text[1:-1])
            form = "{}" if text[0] == '"' else "'\"{}\"'"
            return (found["python"] or "") + text[0] + _expanding(inside, form) + text[0]
        return _expanding(typed.name(found["word"]), '"{}"') if found["word"] else found[0]

    return _PIECE.sub(piece, command)


def _here_document(found: re.Match[str], typed: Typed) -> str:
    before = found.string[: found.start()].rpartition("\n")[2]
    rest, body, opening = rewritten(found["rest"], typed), found["body"], found["opening"]
    if _RUNS_PYTHON.search(before) or ".py" in found["rest"]:
        return opening + rest + python.rewritten(body, typed)
    body = typed.document(body).rstrip("\n") + "\n"
    if found["quote"]:
        opening, body = opening.replace(found["quote"], ""), re.sub(r"[\\$`]", r"\\\g<0>", body)
    return opening + rest + _expanding(body, "{}")


def _expanding(text: str, form: str) -> str:
    return SLOT.sub(lambda found: form.format(f"${{{PREFIX}{found[1]}}}"), text)
