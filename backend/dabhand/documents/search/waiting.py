"""The line under a search's step that says what it is waiting for."""

from dabhand.models.embeddings import Embeddings
from dabhand.tools.call import Call
from dabhand.wording import counted


class WaitingLine:
    def __init__(self, call: Call, embeddings: Embeddings) -> None:
        self._call = call
        self._embeddings = embeddings
        self._shown = ""

    def tell(self, files: int) -> None:
        text = f"Reading {counted(files, 'new file')} for search"
        if self._embeddings.state == "downloading":
            text = "Downloading the model for search by meaning, once"
        if text != self._shown:
            self._shown = text
            self._call.progress("waiting", text, "working")

    def end(self) -> None:
        if self._shown:
            self._call.progress("waiting", "Waited for new files to be read", "done")
