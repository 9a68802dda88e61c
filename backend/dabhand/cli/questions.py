"""Showing what a run asks, and taking the answer at the terminal."""

import json
import sys
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from dabhand.cli.reply import Reply, WrongUsage
from dabhand.errors import suggest

Json = dict[str, Any]


def in_lines(question: Json) -> Iterator[str]:
    if question["kind"] == "question":
        yield question["text"]
        yield from (f"  {n}. {choice}" for n, choice in enumerate(question["choices"], 1))
        return
    yield f"This needs your approval: {question['text']}"
    yield from (f"  - {consequence}" for consequence in question["consequences"])
    for name, value in (question["arguments"] or {}).items():
        yield f"  {name}: {_typed(value)}".replace("\n", "\n    ")


def how_to_answer(run: str, question: Json, open: Sequence[Json]) -> str:
    """`open` is all that the run is waiting on."""
    which = f"{run} --question {question['id']}" if len(open) > 1 else run
    if question["kind"] == "question":
        return f"To go on: dabhand runs answer {which} TEXT"
    return f"To go on: dabhand runs approve {which}, or dabhand runs reject {which}"


def prompt_for(reply: Reply, question: Json) -> Json:
    """Raises `EOFError` if nobody is there any more."""
    if question["kind"] == "question":
        numbered = {str(n): choice for n, choice in enumerate(question["choices"], 1)}
        text = typed_line("Your answer: ")
        return {"text": text if text in numbered.values() else numbered.get(text, text)}
    can_edit = bool(question["arguments"])
    while True:
        match typed_line(f"Approve (a), {'edit (e), ' * can_edit}or reject (r)? ").lower():
            case "a" | "approve" | "y" | "yes":
                return {"approve": True}
            case "r" | "reject" | "n" | "no":
                return {"approve": False, "text": typed_line("Why? You may leave this empty: ")}
            case "e" | "edit" if can_edit:
                reply.step("Type a new value, or nothing to keep the old one.")
                typed = {name: typed_line(f"  {name}: ") for name in question["arguments"]}
                changes = {name: text for name, text in typed.items() if text}
                return {"approve": True, "arguments": edited(question, changes)}


def edited(question: Json, changes: Mapping[str, str]) -> Json:
    """Text stays text. Any other kind of value is written as JSON."""
    arguments = dict(question["arguments"] or {})
    for name, text in changes.items():
        if name not in arguments:
            raise WrongUsage(f"There is no argument '{name}' to edit. {suggest(name, arguments)}")
        try:
            arguments[name] = text if isinstance(arguments[name], str) else json.loads(text)
        except ValueError:
            raise WrongUsage(f"Write {name} as JSON, like {_typed(arguments[name])}.") from None
    return arguments


def typed_line(prompt: str) -> str:
    """The prompt stays out of standard output, unless that is the terminal too."""
    if sys.stdout.isatty():
        return input(prompt).strip()
    print(prompt, end="", file=sys.stderr, flush=True)
    return input().strip()


def _typed(value: object) -> str:
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
