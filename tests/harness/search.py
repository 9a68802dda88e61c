"""Putting files where search will find them."""

import io
from urllib.parse import quote

import docx

from tests.harness.dabhand import eventually


def word_file(*paragraphs):
    document, file = docx.Document(), io.BytesIO()
    for paragraph in paragraphs:
        document.add_paragraph(paragraph)
    document.save(file)
    return file.getvalue()


def indexed(server):
    eventually(lambda: not server.get("/health")["indexing"], 150)


def citation_id(hit):
    return hit["link"].rpartition("(cite:")[2].removesuffix(")")


class DriveFolder:
    def __init__(self, server, name):
        self.server, self.name = server, name

    def put(self, files):
        for path, content in files.items():
            content = content if isinstance(content, bytes) else content.encode()
            route = f"/drive/files/{quote(f'{self.name}/{path}')}?if_taken=replace"
            self.server.ok("PUT", route, content=content)
        return self

    def move(self, old, new):
        self.server.post("/drive/moves", moves={f"{self.name}/{old}": f"{self.name}/{new}"})

    def remove(self, path=""):
        self.server.http.post("/drive/bin", json={"paths": [f"{self.name}/{path}"]})

    def search(self, chat, query, **more):
        return chat.tool("search_documents", query=query, folder=self.name, **more)

    def found(self, chat, query):
        """The paths within this folder, best first."""
        paths = (hit["path"] for hit in self.search(chat, query))
        return [path.removeprefix(f"drive/{self.name}/") for path in paths]
