"""The runs of one conversation take turns, in the order that they were asked for."""

import asyncio


class Lines:
    def __init__(self) -> None:
        self._lines: dict[str, dict[str, asyncio.Event]] = {}

    def join(self, conversation: str, run: str) -> None:
        self._lines.setdefault(conversation, {})[run] = asyncio.Event()
        self._call_the_first(conversation)

    async def wait(self, conversation: str, run: str) -> None:
        """Until it is first in its line, or has left it."""
        if called := self._lines.get(conversation, {}).get(run):
            await called.wait()

    def leave(self, conversation: str, run: str) -> None:
        if called := self._lines.get(conversation, {}).pop(run, None):
            called.set()
            self._call_the_first(conversation)

    def _call_the_first(self, conversation: str) -> None:
        if line := self._lines[conversation]:
            next(iter(line.values())).set()
        else:
            del self._lines[conversation]
