"""A server's drive, as a script would use it."""

import io
import zipfile
from urllib.parse import quote


class Drive:
    def __init__(self, server):
        self.server, self.http = server, server.http

    def try_put(self, path, content=b"", **params):
        return self.http.put(f"/drive/files/{quote(path)}", content=content, params=params)

    def put(self, files, **params):
        """Gives the path that the last one got."""
        for path, content in files.items():
            response = self.try_put(path, content, **params)
            assert response.is_success, response.text
        return response.json()["path"]

    def try_get(self, path):
        return self.http.get(f"/drive/files/{quote(path)}")

    def get(self, path):
        return self.try_get(path).raise_for_status().content

    def try_move(self, moves, **more):
        return self.http.post("/drive/moves", json={"moves": moves, **more})

    def move(self, moves, **more):
        return self.server.post("/drive/moves", moves=moves, **more)["paths"]

    def try_delete(self, *paths):
        return self.http.post("/drive/bin", json={"paths": paths})

    def delete(self, *paths):
        self.server.post("/drive/bin", paths=paths)

    def empty(self):
        listing = self.server.get("/drive")
        paths = [*(file["path"] for file in listing["files"]), *listing["folders"]]
        if tops := {path.partition("/")[0] for path in paths}:
            self.delete(*tops)
        self.server.ok("DELETE", "/drive/bin")

    def make_folder(self, path):
        self.server.ok("PUT", f"/drive/folders/{quote(path)}")

    def tree(self, folder):
        """What is under a folder. Folders end in a slash."""
        listing = self.server.get("/drive")
        paths = [f["path"] for f in listing["files"]] + [f"{f}/" for f in listing["folders"]]
        return sorted(filter(None, _under(folder, paths)))

    def bin(self, folder):
        binned = self.server.get("/drive/bin")
        return [one for one in binned if f"{one['path']}/".startswith(f"{folder}/")]

    def restore(self, path):
        latest = next(one for one in self.bin(path) if one["path"] == path)
        return self.server.post(f"/drive/bin/{latest['id']}/restore")["path"]

    def approve(self, run, question):
        self.server.post(f"/runs/{run}/questions/{question['id']}", approve=True)


def _under(folder, paths):
    return [path.removeprefix(f"{folder}/") for path in paths if path.startswith(f"{folder}/")]


def unzipped(content):
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def refusal(response):
    return response.status_code, response.json()["error"]
