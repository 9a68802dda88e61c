"""The embedding model, which runs on this machine. It is fetched and loaded when first needed."""

import asyncio
import logging
import os
import uuid
from collections.abc import Sequence
from itertools import combinations
from pathlib import Path
from statistics import mean
from typing import Literal

import anyio.to_thread

from dabhand.settings import Settings
from dabhand.wording import last_line, shortened

Vector = list[float]
State = Literal["off", "unloaded", "downloading", "ready", "failed"]

_USUAL_MODEL = "Xenova/all-MiniLM-L6-v2"
_WEIGHTS = "onnx/model.onnx"
_FILES = ("tokenizer.json", "tokenizer_config.json", _WEIGHTS)
_UNRELATED = ("Bake the loaf for an hour.", "tax deadline", "Jupiter has many moons.", "football")
_MANY_LANGUAGES = 100_000
"""A vocabulary of this size is not of English alone."""
_LETTERS_A_TOKEN = 2.4
_log = logging.getLogger(__name__)

# onnxruntime, which runs the model, reports to Microsoft unless this is set before it loads.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"


class Encoder:
    """A loaded model. Its calls block."""

    def __init__(self, folder: Path) -> None:
        from fastembed import TextEmbedding
        from fastembed.common.model_description import ModelSource, PoolingType
        from tokenizers import Tokenizer  # type: ignore[import-untyped]

        # fastembed's list of models is global, and refuses a name that it has seen.
        name = uuid.uuid4().hex
        TextEmbedding.add_custom_model(
            name, PoolingType.MEAN, normalization=True, sources=ModelSource(hf=name), dim=0
        )
        self._model = TextEmbedding(
            name,
            cache_dir=str(folder),
            specific_model_path=str(folder),
            threads=max(1, min(4, (os.cpu_count() or 1) // 2)),  # The rest are for chats.
            enable_cpu_mem_arena=False,
        )
        self._tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
        self._tokenizer.no_padding()
        pairs = combinations(self.encode(_UNRELATED), 2)
        self._floor = max(0, mean(sum(x * y for x, y in zip(*p, strict=True)) for p in pairs))

    def encode(self, texts: Sequence[str]) -> list[Vector]:
        return [vector.tolist() for vector in self._model.embed(texts)]

    def understands(self, text: str) -> bool:
        """Gibberish, codes and scripts that it never learned fall apart into tiny tokens.

        All such texts seem alike to it, so their vectors would find confident nonsense.
        """
        letters = "".join(letter if letter.isalpha() else " " for letter in text)
        tokens = len(self._tokenizer.encode(letters, add_special_tokens=False).ids)
        if self._tokenizer.get_vocab_size() >= _MANY_LANGUAGES:
            return tokens > 0
        return len(letters.replace(" ", "")) >= _LETTERS_A_TOKEN * tokens > 0

    def closeness(self, cosine: float) -> float:
        """From 0 for unrelated texts, which some models put at 0.7, to 1 for the same."""
        return (cosine - self._floor) / (1 - self._floor)


class Embeddings:
    def __init__(self, settings: Settings, downloads: Path) -> None:
        self.name = settings.embedding_model or _USUAL_MODEL
        self.state: State = "off" if self.name.lower() == "off" else "unloaded"
        self.problem: str | None = None
        self._is_given = settings.embedding_folder is not None
        self._folder = settings.embedding_folder or downloads / self.name.replace("/", "--")
        self._loading: asyncio.Task[Encoder | None] | None = None

    @property
    def is_usable(self) -> bool:
        return self.state not in ("off", "failed")

    @property
    def identity(self) -> str | None:
        """Vectors can be compared only if this was the same. None if the folder has no model."""
        if self.state == "off" or not self._is_given:
            return self.name
        try:
            weights = (self._folder / _WEIGHTS).stat()
        except OSError:
            return None
        return f"{self._folder} {weights.st_size} {weights.st_mtime}"

    async def encoder(self) -> Encoder | None:
        """None if the model is turned off, or cannot be had: `problem` then says why."""
        if not self.is_usable:
            return None
        self._loading = self._loading or asyncio.create_task(self._load())
        return await asyncio.shield(self._loading)

    def fail(self, problem: str, error: Exception) -> None:
        cause = shortened(last_line(str(error)) or type(error).__name__, 300)
        _log.warning("%s Search goes by words alone. The cause: %s", problem, cause)
        self.state, self.problem = "failed", problem

    def try_again(self) -> None:
        if self.state == "failed":
            self.state, self.problem, self._loading = "unloaded", None, None

    async def _load(self) -> Encoder | None:
        missing = [file for file in _FILES if not (self._folder / file).is_file()]
        # Shutting down waits for asyncio's threads but not for these, and a download is slow.
        in_thread = anyio.to_thread.run_sync
        try:
            if missing and not self._is_given:
                self.state = "downloading"
                await in_thread(self._download, missing, abandon_on_cancel=True)
            self.state = "unloaded"
            encoder = await asyncio.to_thread(Encoder, self._folder)
        except Exception as error:  # The hub, the tokenizer and ONNX each have their own kinds.
            self.fail(self._advice(), error)
            return None
        self.state = "ready"
        return encoder

    def _download(self, files: list[str]) -> None:
        _log.warning(
            "Downloading the embedding model %s from Hugging Face, once, to search by meaning. "
            "DABHAND_EMBEDDING_MODEL=off turns this off.",
            self.name,
        )
        os.environ["HF_HUB_DISABLE_TELEMETRY"] = os.environ["HF_HUB_DISABLE_PROGRESS_BARS"] = "1"
        from huggingface_hub import hf_hub_download

        for file in files:
            hf_hub_download(self.name, file, local_dir=self._folder, token=False)

    def _advice(self) -> str:
        if self.state == "downloading":
            return (
                f"The embedding model {self.name} could not be downloaded. Check its name and the "
                "connection, or set DABHAND_EMBEDDING_FOLDER to a copy of it."
            )
        remedy = f"It needs {', '.join(_FILES)}" if self._is_given else "Delete that folder"
        return f"The embedding model in {self._folder} could not be loaded. {remedy}."
