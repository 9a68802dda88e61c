"""Printing a reply's words as they come."""

import re
from typing import Any

from dabhand.cli.reply import Reply
from dabhand.wording import without_citation_ids

_OPEN_LINK = re.compile(r"\](\([\w:]*)?$")
"""It may turn out to be a citation, so it is held back until that is known."""


class Streaming:
    def __init__(self, reply: Reply) -> None:
        self._reply = reply
        self._held = ""
        self._is_mid_line = False

    def take(self, event: dict[str, Any]) -> None:
        if event["type"] != "TEXT_MESSAGE_CONTENT":
            self.end_line()
            return
        text = without_citation_ids(self._held + event["delta"])
        cut = found.start() if (found := _OPEN_LINK.search(text)) else len(text)
        self._reply.say(text[:cut], end="")
        self._held, self._is_mid_line = text[cut:], True

    def end_line(self) -> None:
        if self._is_mid_line:
            self._reply.say(f"{self._held}\n", end="")
        self._held, self._is_mid_line = "", False
