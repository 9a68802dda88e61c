import sys
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Any

import typer

from dabhand.cli.ask import lack_of_model
from dabhand.cli.client import Client, connected
from dabhand.cli.questions import typed_line
from dabhand.cli.reply import NEEDS_REVIEW, AsJson, Reply, replying
from dabhand.cli.run import Files, Out, hand_on
from dabhand.cli.streaming import Streaming
from dabhand.cli.transfer import upload
from dabhand.cli.watching import Watcher
from dabhand.errors import DabhandError

FIELDS: dict[str, Any] = {"conversation": None, "answers": [], "files": []}

_HELP = "/attach PATH adds a file or folder. Ctrl-C stops a reply, and Ctrl-D or /exit leaves."


def chat(
    files: Files = None,
    out: Out = Path(),
    resume: Annotated[
        str | None, typer.Option(metavar="CONVERSATION", help="Go on with an earlier one.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Talk to the agent in the terminal, a line at a time."""
    with replying(as_json, FIELDS) as reply, connected(reply) as client:
        conversation = f"/conversations/{resume}" if resume else client.new_conversation()
        client.get(f"{conversation}/files")  # An unknown one is refused before anything is typed.
        reply.fields["conversation"] = conversation.rpartition("/")[2]
        upload(client, conversation, files or [])
        if sys.stdin.isatty():
            with suppress(ImportError):
                import readline  # noqa: F401  It gives `input` its history and arrow keys.
            reply.step(_HELP)
        talk = _Talk(client, reply, conversation, out)
        with suppress(EOFError, KeyboardInterrupt):
            for run in client.get("/runs"):
                if run["conversation"] == reply.fields["conversation"]:
                    talk.follow(run["id"])
            while (text := typed_line("> ")) not in ("/exit", "/quit"):
                talk.take(text)
        reply.step(f"\nTo go on with this: dabhand chat --resume {reply.fields['conversation']}")


class _Talk:
    def __init__(self, client: Client, reply: Reply, conversation: str, out: Path) -> None:
        self._client = client
        self._reply = reply
        self._conversation = conversation
        self._out = out

    def take(self, text: str) -> None:
        """A mistake ends the turn, and not the chat."""
        word, _, rest = text.partition(" ")
        try:
            if word == "/attach":
                self._attach(rest.strip().strip("'\""))
            elif text:
                self.follow(self._client.post(f"{self._conversation}/messages", text=text)["run"])
        except DabhandError as error:
            self._reply.step(str(error))

    def follow(self, run: str) -> None:
        reply, words = self._reply, Streaming(self._reply)
        ended = Watcher(self._client, reply, True, words).follow(run)
        words.end_line()
        if ended["status"] == "waiting":
            reply.status = NEEDS_REVIEW
            raise EOFError
        if problem := ended["error"] or lack_of_model(ended, []):
            reply.step(problem)
        elif ended["status"] == "cancelled":
            reply.step("Stopped.")
        saved = hand_on(self._client, reply, ended, self._out)
        reply.fields["answers"] = [*reply.fields["answers"], ended["answer"]]
        reply.fields["files"] = [*reply.fields["files"], *saved]

    def _attach(self, name: str) -> None:
        if not name or not (path := Path(name).expanduser()).exists():
            raise DabhandError(f"There is no file or folder '{name}'.")
        upload(self._client, self._conversation, [path])
        self._reply.step(f"{path.name} goes with your next message.")
