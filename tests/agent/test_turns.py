import pytest

from tests.harness.dabhand import skill_md, streamed_text
from tests.harness.model import Say, call, in_turn

TOTAL = (
    "from dabhand_kit import figures\n"
    "print(figures.total(d.values['amount'] for d in figures.load({!r}, everything=True)"
    " if d.status == 'read'))"
)


def one_off_total(request):
    if request.is_subagent:
        amount = request.asked.partition("Amount: ")[2].split()[0]
        return call(
            "record_values", values={"amount": {"value": amount, "quote": f"Amount: {amount}"}}
        )
    return in_turn(
        call("extract", files=["."], fields=[{"name": "amount", "type": "number"}]),
        lambda request: call("run_python", code=TOTAL.format(request.results[0]["file"])),
        lambda request: Say(f"It is {request.results[1]['stdout'].strip()}, not {{{{f99}}}}. {{"),
    )(request)


def test_references_in_an_answer_are_filled_in_as_it_streams(agent, model):
    model.script = one_off_total
    run = (
        agent.conversation()
        .upload({"a.txt": b"Amount: 1200", "b.txt": b"Amount: 34"})
        .ask("Total?")
    )
    assert run["answer"] == streamed_text(run["events"]) == "It is 1,234, not [no such figure]. {"
    assert model.requests[-1].results[1]["values"] == {"f3": "1234"}


def test_a_total_that_left_out_an_unreadable_file_ends_in_review(agent, model):
    model.script = one_off_total
    run = agent.conversation().upload({"a.txt": b"Amount: 1200", "b.docx": b""}).ask("Total?")
    assert (run["status"], [item["file"] for item in run["review"]]) == ("review", ["b.docx"])


def test_a_later_turn_remembers_earlier_ones_and_a_branch_does_not(agent, model):
    chat = agent.conversation()
    model.script = in_turn(call("activate_skill", name="hello-world"), Say("One."))
    chat.ask("First")
    model.script = in_turn(call("activate_skill", name="docx"), Say("Two."))
    chat.ask("Second")
    assert "scripts/greet.py" in model.requests[-1].text
    assert "scripts/build.py" in model.requests[-1].text

    model.script = lambda request: Say("Other.")
    chat.ask("Instead", parent=agent.get(f"{chat.path}/messages")[1]["id"])
    assert [text for role, text in model.requests[-1].turns if role == "user"] == [
        "First",
        "Instead",
    ]
    shown = [message["text"] for message in agent.get(f"{chat.path}/messages")]
    assert shown == ["First", "One.", "Instead", "Other."]


@pytest.mark.parametrize(
    ("mistake", "told"),
    [
        (call("run_pyton", code="1"), "Did you mean 'run_python'?"),
        (call("run_python", source="1"), "code: Field required"),
        (Say(calls=[("run_python", "not json")]), "not valid JSON"),
        (
            call("extract", files=["."], fields=[{"name": "a", "type": "string"}]),
            "extract. fields.list.0.type: Input should be 'number', 'date', 'text' or 'list'.",
        ),
        (call("hand_over", path="none.docx"), "has no file 'none.docx'"),
    ],
)
def test_the_model_is_told_of_its_mistake_and_goes_on(agent, model, mistake, told):
    model.script = in_turn(mistake, Say("Sorry."))
    assert agent.conversation().ask("Go")["answer"] == "Sorry."
    assert told in model.requests[-1].results[0]


def test_calls_run_in_order_even_when_a_server_gives_them_all_one_id(agent, model):
    calls = [
        ("run_python", {"code": "open('a.txt', 'w').write('hi')"}),
        ("hand_over", {"path": "a.txt"}),
    ]
    last = Say(calls=[("run_python", {"code": "print('x' * 100_000)"})], call_id="0")
    model.script = in_turn(Say(calls=calls, call_id="0"), None, last, Say("Done."))
    assert agent.conversation().ask("Go")["files"] == {"a.txt": b"hi"}
    assert "characters left out" in model.requests[-1].results[2]["stdout"]


def test_a_run_keeps_to_the_version_of_a_skill_that_it_activated(agent, model):
    agent.add_skill("mine", {"SKILL.md": skill_md("mine"), "scripts/a.py": "print('old')"})

    def edit_then_run(request):
        agent.add_skill("mine", {"scripts/a.py": "print('new')"})
        return call("run_script", skill="mine", script="scripts/a.py")

    model.script = in_turn(
        call("activate_skill", name="mine"),
        edit_then_run,
        lambda request: Say(request.results[1]["stdout"]),
    )
    chat = agent.conversation()
    assert [chat.ask("Go")["answer"] for _ in range(2)] == ["old\n", "new\n"]


def test_a_model_that_loops_is_stopped_with_an_explanation(agent, model):
    model.script = lambda request: call("list_files")
    assert "stopped after 50 steps" in agent.conversation().ask("Go")["error"]


def test_half_a_character_from_anywhere_breaks_nothing(agent, model):
    party = skill_md("party", r'"Party \ud83c\udf89 \ud83c"')
    agent.add_skill("party", {"SKILL.md": party, "a.py": r"""print('{"a": "\\ud800"}')"""})
    model.script = in_turn(call("run_script", skill="party", script="a.py"), Say("Oh \ud800"))
    chat = agent.conversation()
    headers = {"Content-Type": "application/json"}
    sent = agent.ok("POST", f"{chat.path}/messages", content=r'{"text": "\udc00"}', headers=headers)

    assert agent.ended(sent["run"])["answer"] == "Oh \ufffd"
    assert "Party 🎉 \ufffd" in model.requests[0].text
    assert model.requests[1].results[0]["data"] == {"a": "\ufffd"}
