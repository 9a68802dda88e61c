"""Trigger tuning."""

import json
import os

from tests.harness.dabhand import skill_md
from tests.harness.library import publish_draft
from tests.harness.model import Say, call, in_turn

PATH = "/library/skills/mileage"
MILEAGE = {
    "SKILL.md": skill_md("mileage", "Works out mileage claims.", "triggers: [mileage claim]"),
    "evals/triggers.json": json.dumps([{"query": "my mileage claim", "should_trigger": True}]),
}
MISSED = {"query": "What am I owed for driving to the depot?", "should_trigger": True}


def outcomes(scored):
    return {one["request"]: (one["passed_before"], one["passes"]) for one in scored["trials"]}


def test_a_correction_becomes_a_test_and_a_rewording_that_is_scored_first(server):
    server.write_skill(MILEAGE, publish=True)
    server.add_skill("maps", {"SKILL.md": skill_md("maps", "Maps mileage by road."), "big": ""})
    os.truncate(server.skills / "maps/big", 10**9)  # A neighbour that is too large to use.
    wrongly = {"query": "Print a blank mileage claim form", "should_trigger": False}
    for correction in (MISSED, wrongly):
        draft = server.post(f"{PATH}/corrections", **correction)
    assert json.loads(server.get(f"{PATH}/file", path="evals/triggers.json")["text"])[1:] == [
        MISSED,
        wrongly,
    ]

    suggested = server.post(f"{PATH}/wording/suggestion")
    assert outcomes(suggested) == {
        "my mileage claim": (True, True),
        MISSED["query"]: (False, True),
        wrongly["query"]: (False, True),
    }
    assert server.get(PATH)["triggers"] == ["mileage claim"]

    greedy = {**suggested["wording"], "description": "Says hello.", "triggers": ["say hello"]}
    scored = server.post(f"{PATH}/wording/score", wording=greedy)
    assert outcomes(scored)[MISSED["query"]] == (False, False)

    body = {"wording": suggested["wording"], "base": draft["digest"]}
    server.ok("PUT", f"{PATH}/wording", json=body)
    assert publish_draft(server, "mileage")["version"] == "1.1"
    assert server.get("/skills", q=MISSED["query"])[0]["name"] == "mileage"


def test_a_request_shows_what_was_used_and_a_models_rewording_must_earn_its_place(agent, model):
    agent.write_skill(MILEAGE, publish=True)
    model.script = in_turn(call("activate_skill", name="hello-world"), Say("Hello."))
    run = agent.conversation().ask("Do my mileage claim")
    routing = agent.get(f"/library/requests/{run['id']}")
    assert routing["used"] == [{"name": "hello-world", "how": "chosen"}]
    assert routing["offered"][0]["name"] == "mileage"
    assert "mileage" in routing["offered"][0]["why"]
    assert agent.get("/library/requests", skill="mileage")[0] == routing

    def suggested(description, *triggers):
        reword = call("reword", description=description, triggers=triggers, not_for=[])
        model.script = in_turn(reword)
        return agent.post(f"{PATH}/wording/suggestion", about=MISSED)

    good = suggested("Works out what is owed for driving.", "mileage claim", "owed for driving")
    assert good["is_by_a_model"]
    assert MISSED["query"] in model.requests[-1].text
    bad = suggested("Bakes bread.", "sourdough")
    assert not bad["is_by_a_model"]
    assert outcomes(bad)[MISSED["query"]] == (False, True)
