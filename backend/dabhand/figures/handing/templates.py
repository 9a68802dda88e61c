"""The files that a handed-over one was made in: a person's template, or a skill's."""

import re
from collections.abc import AsyncIterator, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import PurePosixPath

from dabhand.conversations.files import File
from dabhand.documents.readers import UnreadableFile
from dabhand.errors import DabhandError
from dabhand.figures.handing.background import Background
from dabhand.figures.handing.surveys import Surveyed, Surveys
from dabhand.runs.context import RunContext
from dabhand.sandbox.service import FindBundle

_WORD_FILES = (".docx", ".dotx", ".docm")
_ENDINGS = {
    "docx": _WORD_FILES,
    "xlsx": (".xlsx", ".xltx", ".xlsm"),
    "pptx": (".pptx", ".potx"),
    "pdf": (".pdf", *_WORD_FILES),
}
_MOST_TRIED = 50
_SHARE_OF_WORDS_KEPT = 0.6


class Templates:
    def __init__(self, surveys: Surveys, find_bundle: FindBundle) -> None:
        self._surveys = surveys
        self._find_bundle = find_bundle

    async def of(
        self, run: RunContext, made: Surveyed, theirs: Sequence[File], background: Background
    ) -> list[Surveyed]:
        """Those of `theirs`, and of the skills in use, whose words it has kept."""
        if made.file.origin != "made":
            return [] if made.digest else [made]
        endings = _ENDINGS.get(made.format, ())
        alike = [file for file in theirs if file.path.lower().endswith(endings)]
        named = [file for file in alike if PurePosixPath(file.path).name in background.written]
        bundled = [file async for file in self._of_skills(run, background, endings)]
        words, found = _words(made), []
        for file in [*(named or alike), *bundled][:_MOST_TRIED]:
            with suppress(UnreadableFile):
                survey = await self._surveys.of(run.conversation, file)
                # What was typed over a figure in one of our reports is not given by it.
                if not survey or survey.digest:
                    continue
                if _is_kept(_words(survey), words, made.format):
                    found.append(survey)
                elif file in bundled:
                    found.append(_standing_in(made, survey))
        return found

    async def _of_skills(
        self, run: RunContext, background: Background, endings: tuple[str, ...]
    ) -> AsyncIterator[File]:
        for skill in background.skills:
            with suppress(DabhandError):
                for path, blob in (await self._find_bundle(run, skill)).files.items():
                    if path.lower().endswith(endings) and not path.startswith(
                        ("examples", "tests")
                    ):
                        yield File(f"{skill}/{path}", blob, "upload")


def _standing_in(made: Surveyed, old: Surveyed) -> Surveyed:
    """An old report that lends only its look still gives the lines that stay, like an address."""
    texts = {passage.text for passage in made.passages if len(passage.text.split()) > 2}
    return replace(old, passages=[one for one in old.passages if one.text in texts])


def _words(survey: Surveyed) -> set[str]:
    text = " ".join(passage.text for passage in survey.passages).casefold()
    return set(re.findall(r"[^\W\d_]+", re.sub(r"\{\{.*?\}\}|\[.*?\]", " ", text)))


def _is_kept(theirs: set[str], made: set[str], format: str) -> bool:
    """A PDF may be a few pages taken from a longer one."""
    whole = min(len(theirs), len(made)) if format == "pdf" else len(theirs)
    return len(theirs & made) >= whole * _SHARE_OF_WORDS_KEPT
