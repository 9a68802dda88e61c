"""How a command answers: plain lines for a person or one JSON object, and an exit status."""

import json
import re
import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Annotated, Any

import typer
from rich.console import Console
from rich.markdown import Markdown

from dabhand.errors import DabhandError
from dabhand.wording import without_citation_ids

FAILED, WRONG_USAGE, NEEDS_REVIEW = 1, 2, 3

AsJson = Annotated[bool, typer.Option("--json", help="Print one JSON object.")]


class WrongUsage(DabhandError):
    pass


@dataclass
class Reply:
    as_json: bool
    fields: dict[str, Any]
    status: int = 0

    def say(self, text: str, end: str = "\n") -> None:
        if text and not self.as_json:
            print(_harmless(text), end=end, flush=True)

    def answer(self, markdown: str) -> None:
        markdown = without_citation_ids(markdown)
        if self.as_json or not sys.stdout.isatty():
            self.say(markdown)
        else:
            Console().print(Markdown(_harmless(markdown), hyperlinks=False))

    def step(self, text: str) -> None:
        if not self.as_json:
            print(_harmless(text), file=sys.stderr, flush=True)

    def fail(self, error: str, status: int = FAILED) -> None:
        self.fields["error"], self.status = error, status

    def finish(self) -> int:
        if self.as_json:
            print(json.dumps(self.fields), flush=True)
        elif error := self.fields.get("error"):
            self.step(error)
        return self.status


@contextmanager
def replying(as_json: bool, fields: Mapping[str, Any]) -> Iterator[Reply]:
    """`fields` are those that the object keeps even if the command fails."""
    reply = Reply(as_json, dict(fields))
    try:
        yield reply
    except DabhandError as error:
        reply.fail(str(error), WRONG_USAGE if isinstance(error, WrongUsage) else FAILED)
    except BrokenPipeError:
        raise  # Whatever was reading, such as `head`, has had enough. Typer ends quietly.
    except OSError as error:
        reply.fail(f"{error.filename or 'A file'} cannot be used: {error.strerror}.")
    except KeyboardInterrupt:
        reply.fail("Stopped.")
    raise typer.Exit(reply.finish())


def _harmless(text: str) -> str:
    """Text from a document or a model must not be able to drive the terminal."""
    return re.sub(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff]", "", text)
