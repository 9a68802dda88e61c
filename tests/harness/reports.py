"""Making a report skill as the wizard's page does: by pointing at things in one sample."""

from tests.harness.drafts import Draft
from tests.harness.library import publish_draft


class ReportDraft:
    def __init__(self, server, name, sample, title="Figures"):
        self.server, self.title = server, title
        self.draft = Draft.start(server)
        self.path = f"/library/reports/{self.draft.shown['id']}"
        self.draft.files.upload({f"samples/{name}": sample})
        self.view = server.get(f"{self.path}/sample", file=f"samples/{name}")
        self.recipe = {"values": [], "totals": [], "groups": [], "checks": [], "period": ""}

    @property
    def spots(self):
        """Each text that can be pointed at, with what that would add."""
        cells = [cell for line in self.view["lines"] for cell in line["cells"]]
        return [
            (cell["text"][spot["start"] : spot["end"]], self.view["offers"][spot["offers"][0]])
            for cell in cells
            for spot in cell["spots"]
        ]

    def point_at(self, *texts):
        for text in texts:
            offer = next((offer for shown, offer in self.spots if shown == text), None)
            assert offer, (text, [shown for shown, _ in self.spots])
            self.recipe["values"].append(value := offer["value"])
            self.recipe["totals"] += filter(None, [offer["total"]])
            self.recipe["groups"] += filter(None, [offer["group"]])
            if value["kind"] in ("date", "month"):
                self.recipe["period"] = self.recipe["period"] or value["id"]
        return self

    def choose(self, **parts):
        self.recipe |= parts
        return self

    def readings(self):
        return self.server.ok("POST", f"{self.path}/readings", json=self.recipe)["samples"]

    def try_template(self, content, name="template.docx", **wish):
        self.draft.files.upload({f"given-template/{name}": content})
        wish |= {"name": name, "recipe": self.recipe}
        return self.server.http.post(f"{self.path}/template", json=wish)

    def on_template(self, content, **wish):
        return self.choose(template=self.try_template(content, **wish).raise_for_status().json())

    def publish(self, **answers):
        answers |= {"title": self.title, "purpose": "Totals the figures.", "report": self.recipe}
        self.name = self.draft.answer(**answers).build()["skill"]
        publish_draft(self.server, self.name)
        return self

    def run(self, files, **inputs):
        return self.server.conversation().upload(files).run(self.name, **inputs)
