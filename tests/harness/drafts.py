"""The wizard's drafts over HTTP, as its page uses them."""

import io
import zipfile

DRAFTS = "/library/wizard/drafts"


class Draft:
    def __init__(self, server, shown):
        self.server, self.shown = server, shown
        self.path, self.files = f"{DRAFTS}/{shown['id']}", server.conversation(shown["id"])

    @classmethod
    def start(cls, server, **start):
        return cls(server, server.post(DRAFTS, **start))

    @classmethod
    def from_procedure(cls, server, name, content):
        path = "/library/wizard/procedures"
        return cls(server, server.ok("POST", path, params={"name": name}, content=content))

    def __getitem__(self, answer):
        return self.shown["blueprint"][answer]

    def try_to_answer(self, **answers):
        body = {"revision": self.shown["revision"], "blueprint": self.shown["blueprint"] | answers}
        return self.server.http.put(self.path, json=body)

    def answer(self, **answers):
        response = self.try_to_answer(**answers)
        assert response.is_success, response.text
        self.shown = response.json()
        return self

    def try_to(self, action, **body):
        body["revision"] = self.shown["revision"]
        return self.server.http.post(f"{self.path}/{action}", json=body)

    def do(self, action, **body):
        response = self.try_to(action, **body)
        assert response.is_success, response.text
        self.shown = response.json().get("draft") or response.json()
        return response.json()

    def build(self, **body):
        return self.do("build", **body)

    def check(self):
        return self.server.get(f"{self.path}/check")

    def warnings(self, step):
        return " ".join(one["message"] for one in self.check()["warnings"] if one["step"] == step)


def export(server, key):
    return server.http.get(f"/library/skills/{key}/export").raise_for_status().content


def files_of(server, key):
    with zipfile.ZipFile(io.BytesIO(export(server, key))) as packed:
        return {name.partition("/")[2]: packed.read(name) for name in packed.namelist()}
