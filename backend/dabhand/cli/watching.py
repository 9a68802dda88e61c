"""Following a run at the terminal, to its end or to a question that nobody is there to answer."""

import sys
from typing import Any

from dabhand.cli.client import Client
from dabhand.cli.questions import Json, how_to_answer, in_lines, prompt_for
from dabhand.cli.reply import NEEDS_REVIEW, Reply, WrongUsage
from dabhand.cli.streaming import Streaming
from dabhand.errors import Conflict


def see_through(client: Client, reply: Reply, run: str) -> Json:
    """Show a run's steps, and take its outcome as the command's."""
    can_prompt = sys.stdin is not None and sys.stdin.isatty() and not reply.as_json
    ended = Watcher(client, reply, can_prompt).follow(run)
    if ended["status"] == "waiting":
        reply.fields["questions"] = client.get(f"/runs/{run}/questions")
    if ended["status"] in ("review", "waiting"):
        reply.status = NEEDS_REVIEW
    elif ended["status"] != "done":
        reply.fail(ended["error"] or "The run was stopped.")
    return ended


class Watcher:
    def __init__(
        self, client: Client, reply: Reply, can_prompt: bool, words: Streaming | None = None
    ) -> None:
        self._client = client
        self._reply = reply
        self._can_prompt = can_prompt
        self._words = words

    def follow(self, run: str) -> Json:
        try:
            for event in self._client.events(run):
                if self._words:
                    self._words.take(event)
                if not self._take(run, event):
                    break
        except KeyboardInterrupt:
            self._client.post(f"/runs/{run}/stop")
        ended: Json = self._client.get(f"/runs/{run}")
        return ended

    def _take(self, run: str, event: dict[str, Any]) -> bool:
        """Whether to go on following."""
        match event:
            case {"type": "TOOL_CALL_RESULT", "metadata": {"title": title, "failed": failed}}:
                self._reply.step(f"{'✗' if failed else '✓'} {title}")
            case {"activityType": "note", "content": {"text": text}} if text:
                self._reply.step(text)
            case {"activityType": "lesson", "content": {"name": name}}:
                self._reply.step(f"The change to {name} waits in the Library, under Learned.")
            case {"activityType": "question", "content": question} if "answer" not in question:
                if question["id"] in [one["id"] for one in self._open(run)]:
                    return self._answer(run, question)
        return True

    def _open(self, run: str) -> list[Json]:
        questions: list[Json] = self._client.get(f"/runs/{run}/questions")
        return questions

    def _answer(self, run: str, question: Json) -> bool:
        self._reply.step("\n".join(in_lines(question)))
        while self._can_prompt:
            try:
                answer = prompt_for(self._reply, question)
                self._client.answer(run, question["id"], answer)
            except WrongUsage as error:
                self._reply.step(str(error))
            except Conflict:
                self._reply.step("That was answered somewhere else meanwhile.")
                return True
            except EOFError:
                break
            else:
                return True
        self._reply.step(how_to_answer(run, question, self._open(run)))
        return False
