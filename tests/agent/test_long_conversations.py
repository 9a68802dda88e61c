import json
import re

from tests.harness.dabhand import cards, skill_md
from tests.harness.model import Refuse, Say, call, in_turn

TOO_LONG = Refuse(400, "This model's maximum context length is 8192 tokens.")
RULE = "Always sign off as Quentin."


def is_for_a_summary(request):
    return not request.tools


def with_context_of(characters, script):
    """A model that refuses more, and whose summaries list the topics that they were shown."""

    def limited(request):
        if sum(len(text) for _, text in request.turns) > characters:
            return TOO_LONG
        if is_for_a_summary(request):
            return Say(" ".join(["Covered:", *re.findall(r"topic\d", request.asked)]))
        return script(request)

    return limited


def test_a_long_conversation_is_compacted_and_keeps_its_skills(agent, model):
    agent.add_skill("signer", {"SKILL.md": skill_md("signer", "Signs letters.", body=RULE)})
    model.script = with_context_of(30_000, lambda request: Say("Noted."))
    chat = agent.conversation()
    chat.ask("/signer topic0")
    runs = [chat.ask(f"topic{n} {'and so on ' * 500}") for n in range(1, 9)]

    assert {run["answer"] for run in runs} == {"Noted."}
    assert any("was summarised" in c["text"] for run in runs for c in cards(run["events"], "note"))
    (_, prompt), (_, opening), *rest = model.requests[-1].turns
    assert "`signer`: Signs letters." in prompt
    assert RULE in opening
    assert all(f"topic{n}" in opening + str(rest) for n in range(9))
    assert len(agent.get(f"{chat.path}/messages")) == 18

    # The summary is stored, and another branch does not get it.
    before = len(model.requests)
    chat.ask("And?")
    assert [request.turns[1][1] for request in model.requests[before:]] == [opening]
    chat.ask("Instead", parent=agent.get(f"{chat.path}/messages")[1]["id"])
    assert "topic1" not in model.requests[-1].text


def test_one_long_turn_is_compacted_and_keeps_the_request(agent, model):
    steps = iter([*[call("read_file", path="long.txt")] * 5, Say("Read.")])
    model.script = with_context_of(30_000, lambda request: next(steps))
    chat = agent.conversation().upload({"long.txt": b"Many words here.\n" * 600})
    assert chat.ask("Read it five times")["answer"] == "Read."
    assert any(map(is_for_a_summary, model.requests))
    assert model.requests[-1].asked.startswith("Read it five times")


def test_a_message_that_can_never_fit_gets_a_plain_failure(agent, model):
    model.script = with_context_of(30_000, lambda request: Say("Noted."))
    assert "can read at once" in agent.conversation().ask("word " * 10_000)["error"]


def test_a_large_result_goes_to_a_file(agent, model):
    model.script = in_turn(call("run_python", code="print(*range(50_000))"), Say("Done."))
    chat = agent.conversation()
    chat.ask("Count")
    (told,) = model.requests[-1].results
    path = told["cut_short"].split()[5].rstrip(",")
    assert len(told["stdout"]) < 13_000
    assert json.loads(chat.file(path))["stdout"].split() == [str(n) for n in range(50_000)]
    assert chat.tool("read_file", path=path)["text"].startswith("{")
    assert ".results" not in chat.tool("list_files")["tree"]
