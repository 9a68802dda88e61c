"""Finding the skill that a request is about, in a small library and in a large one."""

import pytest

from tests.harness.dabhand import cards, skill_md, step_titles
from tests.harness.model import Say, call, in_turn
from tests.harness.search import indexed
from tests.search.test_meaning import MODELS

FILLER = "Tidies the ledger of a branch, line by line, and notes each gap that it finds. " * 3
WORKING_DAYS = (
    "runtime_type: function\nentry: working_days\narguments: {start: string, end: string}"
)
COUNT = """skill count {
  input: month (month) ask "Which month?"
  step look {
    tool: list_files
  }
}"""
MAIL = """From: Accounts <accounts@north.example>
Sent: Tuesday

The slides for the presentation are late again, and the spreadsheet that they came from still has
last year's totals in it. We have moved the PDF forms to the new folder, and the Word template with
the letterhead is there as well. Nobody has yet found the workbook with the supplier invoices."""

CHAT = "We have a new printer. The slides are late, and the café is shut. Sorry for the long story."


def add(server, name, description, more="", body="Do the thing.", **files):
    server.add_skill(name, {"SKILL.md": skill_md(name, description, more, body), **files})


def found(server, request, limit=8):
    return [skill["name"] for skill in server.get("/skills", q=request, limit=limit)]


def routing_of(server, run):
    routing = server.get(f"/library/requests/{run['id']}")
    return routing, [(one["name"], one["how"]) for one in routing["used"]]


def test_a_search_reads_every_part_of_a_skill_however_the_request_is_put(server):
    add(server, "zebra-feeding", "Looks after animals. Do not use it for: giraffes.")
    add(server, "keeper", "Runs the zoo.", "triggers: [muck out the stables]")
    add(server, "vet", "Organises check-ups.", body="Give each penguin its vitamins.")
    add(server, "cafe", "Prices the crème brûlée.", "triggers: [报销差旅费]")
    add(server, "sharp", "Tidies C# code.", body="Run the LedgerBuilder first.")
    for request, name in {
        "feed the zebras": "zebra-feeding",
        "who is mucking out?": "keeper",
        "vitamins for penguins": "vet",
        "ORGANIZE it": "vet",
        "creme brulee": "cafe",
        "我想报销上个月的差旅费": "cafe",
        "C#": "sharp",
        "the builder": "sharp",
        f"Please feed the zebras.\n\n{MAIL}": "zebra-feeding",
        f"{MAIL}\n\nCould you muck out the stables?\n\nThanks,\nJo": "keeper",
        f"Give the penguins this: “{' '.join(MAIL.split())}”": "vet",
        f"{CHAT} I need to feed the zebras. {CHAT}": "zebra-feeding",
        f"{CHAT} Give the penguins their vitamins. {CHAT}": "vet",
    }.items():
        assert found(server, request)[:1] == [name], request
    for nothing in ("giraffes", "the", "?!", "\0", "'" * 5000):
        assert found(server, nothing) == []
    assert found(server, "zebras", limit=0) == []

    add(server, "vet", "Weighs giraffes.")
    assert (found(server, "giraffes"), found(server, "penguins")) == (["vet"], [])


def test_a_search_gives_only_what_is_in_use(server):
    def written(name, description, publish):
        server.write_skill({"SKILL.md": skill_md(name, description)}, publish=publish)

    written("drafted", "Feeds zebras.", publish=False)
    written("shadowed", "Feeds zebras.", publish=True)
    written("resting", "Feeds zebras.", publish=True)
    server.import_skill({"stranger/SKILL.md": skill_md("stranger", "Feeds zebras.")}, approve=False)
    assert sorted(found(server, "zebras")) == ["resting", "shadowed"]

    add(server, "shadowed", "Weighs giraffes.")
    server.ok("PATCH", "/library/skills/resting", json={"is_off": True})
    assert found(server, "zebras") == []


def test_a_skill_gives_way_on_a_request_that_it_is_not_for(server):
    add(server, "leave", "Books time off.", "triggers: [book a holiday]")
    add(server, "travel", "Finds a hotel or a cottage.")
    assert found(server, "Book a holiday cottage")[:2] == ["leave", "travel"]

    add(
        server, "leave", "Books time off.", "triggers: [book a holiday]\nnot_for: [holiday cottage]"
    )
    assert found(server, "Book a holiday cottage")[0] == "travel"
    assert found(server, "Book a holiday")[0] == "leave"


def test_a_small_library_is_listed_whole_with_no_search_tool(agent, model):
    add(agent, "zoo", "Feeds zebras.")
    model.script = in_turn(call("activate_skill", name="zoo"), Say("Done."))
    chat = agent.conversation()
    routing, used = routing_of(agent, chat.ask("Feed the zebras"))

    assert all(f"`{skill['name']}`" in model.requests[0].text for skill in agent.get("/skills"))
    assert "search_skills" not in model.requests[0].text
    assert (routing["is_whole"], used) == (True, [("zoo", "chosen")])
    assert routing["offered"][0]["why"].endswith("“Feed” and “zebras”.")
    assert chat.tool("search_skills", query="zebra")["skills"][0]["name"] == "zoo"


@pytest.fixture
def large(agent):
    for n in range(150):
        add(agent, f"ledger-{n}", FILLER, WORKING_DAYS * (n % 2))
    add(agent, "zoo", f"Feeds zebras. {'They like hay. ' * 60}", "not_for: [toy animals]")
    add(agent, "leave", "Counts days of holiday.", WORKING_DAYS, body="")
    agent.approve("leave")
    add(agent, "house-style", "How we write.")
    add(agent, "secret", "Feeds zebras by night.", "disable-model-invocation: true")
    agent.ok("PATCH", "/library/skills/house-style", json={"is_pinned": True})
    yield agent
    agent.ok("PATCH", "/library/skills/house-style", json={"is_pinned": False})


def test_a_large_library_offers_the_pinned_the_best_and_a_search(large, model):
    chat = large.conversation()
    model.script = in_turn(call("activate_skill", name="zoo"), Say("Fed."))
    routing, used = routing_of(large, chat.ask("Feed the zebras"))
    first = model.requests[0]
    assert all(f"`{name}`" in first.text for name in ("house-style", "docx", "zoo"))
    assert "... Not for: toy animals." in first.text
    assert "ledger-" not in first.text
    assert "`secret`" not in first.text
    assert "search_skills" in first.tools
    assert (routing["is_whole"], routing["offered"][0]["name"]) == (False, "zoo")
    assert used == [("zoo", "chosen")]

    model.script = in_turn(Say("Tidied."))
    for follow_up in ("Tidy the ledgers", "Once more", "And for October?"):
        chat.ask(follow_up)
        request = model.requests[-1]
        assert "`zoo`" in request.turns[0][1]
        assert len(request.text) < len(first.text) + 8000
    assert 0 < sum(name.startswith("ledger-") for name in model.requests[-3].tools) < 20

    model.script = in_turn(
        call("search_skills", query="holiday"),
        call("activate_skill", name="leave"),
        call("leave", start="2026-11-02", end="2026-11-08"),
        Say("Five."),
    )
    run = chat.ask("How long is Sam away?")
    *before, activated, counted = model.requests[-4:]
    assert not any("leave" in one.tools for one in before)
    assert "leave" in activated.tools
    assert counted.results[-1] == {"data": 5}
    assert step_titles(run["events"])[0] == "Found 1 skill for “holiday”"
    assert routing_of(large, run)[1] == [("leave", "searched")]

    model.script = lambda request: Say("Done.")
    assert routing_of(large, chat.ask("/secret now"))[1] == [("secret", "picked")]


def test_with_no_model_many_forms_are_not_all_named_and_a_follow_up_keeps_its_own(server, chat):
    for n in range(30):
        more = f"triggers: [count herd{chr(97 + n % 26)}{n // 26}]"
        add(server, f"count-{n}", "Counts animals.", more, **{"workflow.skill": COUNT})
    answer = chat.ask("What is the capital of France?")["answer"]
    assert answer.startswith("Connect a model")
    assert answer.count("“") == 5

    run = chat.ask("Count herdh0 for November 2026")
    assert routing_of(server, run)[1] == [("count-7", "form")]
    assert chat.run("count-7", month="2026-11")["status"] == "done"
    (form,) = cards(chat.ask("And for October 2026?")["events"], "form")
    assert (form["skill"], form["fields"][0]["value"]) == ("count-7", "2026-10")


def test_meaning_is_found_once_it_is_asked_for_and_its_vectors_outlast_a_restart(
    start_server, tmp_path
):
    MODELS.mkdir(parents=True, exist_ok=True)
    (tmp_path / "home").mkdir()
    (tmp_path / "home/models").symlink_to(MODELS)
    server = start_server(embedding_model="")
    add(server, "dunning", "Writes reminders to customers whose payments are overdue.")
    indexed(server)
    assert server.get("/search/index")["model"] == "unloaded"

    found(server, "anything")
    indexed(server)
    assert found(server, "chase late debtors")[0] == "dunning"
    assert found(server, "xqzzy blorft") == []
    server.stop()

    vectors = server.home / "search/skills.db"
    made = vectors.stat().st_mtime_ns
    server = start_server(embedding_model="")
    indexed(server)
    assert found(server, "chase late debtors")[0] == "dunning"
    assert vectors.stat().st_mtime_ns == made
