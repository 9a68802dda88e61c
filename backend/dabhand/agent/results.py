"""A tool's result, as a model reads it. One that is too large is put in a file."""

import asyncio
import json
from typing import Any

from dabhand.agent.context import TurnContext
from dabhand.conversations.files import ConversationFiles
from dabhand.figures.ledger.service import Ledger
from dabhand.sandbox.tools import Ran
from dabhand.storage.blobs import Blobs
from dabhand.tools.tool import Result
from dabhand.wording import shortened
from dabhand_kit.references import REFERENCE

_FOLDER = ".results"
"""Its dot keeps it out of listings and searches."""
_MOST_ITEMS = 20
_MOST_VALUES = 60
_MOST_RESULT = 40_000
_SHARE_FOR_ONE_TEXT = 0.3


class Results:
    def __init__(self, ledger: Ledger, files: ConversationFiles, blobs: Blobs) -> None:
        self._ledger = ledger
        self._files = files
        self._blobs = blobs

    async def for_model(self, turn: TurnContext, tool: str, result: Result) -> str:
        """A tool that answers in plain text has bounded that itself."""
        told = result.for_model()
        if isinstance(told, str):
            return told
        # As many characters as the context has tokens are about a third of it.
        most = min(_MOST_RESULT, turn.model.context_tokens)
        brief = _brief(told, int(most * _SHARE_FOR_ONE_TEXT))
        if len(text := _written(brief)) > most:
            brief = {"start_and_end": _cut(text, most)}
        if brief != told:
            path = await self._keep(turn, tool, told)
            brief["cut_short"] = f"All of it is in {path}, for read_file or code to open."
        if isinstance(result, Ran) and (values := await self._values(turn, text)):
            brief["values"] = values
        return _written(brief)

    async def _values(self, turn: TurnContext, text: str) -> dict[str, str]:
        """Of the figures that code has printed references to, so that the model can judge them."""
        ids = [found["id"] for found in REFERENCE.finditer(text)]
        figures = await self._ledger.all(turn.run) if ids else {}
        known = [id for id in ids if id in figures][:_MOST_VALUES]
        return {id: shortened(figures[id].value, 30) for id in known}

    async def _keep(self, turn: TurnContext, tool: str, told: dict[str, Any]) -> str:
        content = json.dumps(told, ensure_ascii=False, indent=1).encode()
        blob = await asyncio.to_thread(self._blobs.put, content)
        path = f"{_FOLDER}/{tool}-{blob.sha256[:8]}.json"
        await self._files.change(turn.run.caller, turn.run.conversation, "made", {path: blob})
        return path


def _written(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False)


def _brief(value: Any, most_text: int) -> Any:
    if isinstance(value, dict):
        return {key: _brief(part, most_text) for key, part in value.items()}
    if isinstance(value, list):
        more = [f"… and {len(value) - _MOST_ITEMS:,} more"] if len(value) > _MOST_ITEMS else []
        return [*(_brief(part, most_text) for part in value[:_MOST_ITEMS]), *more]
    return _cut(value, most_text) if isinstance(value, str) else value


def _cut(text: str, most: int) -> str:
    """Both ends are kept, since an error comes last."""
    if len(text) <= most:
        return text
    return f"{text[: most // 2]}\n[{len(text) - most:,} characters left out]\n{text[-most // 2 :]}"
