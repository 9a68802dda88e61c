import pytest

from tests.harness.dabhand import cards, streamed_text
from tests.harness.model import Refuse, Say, call, in_turn

SALES = {"sales.csv": b"Region,Amount\nNorth,1200\nSouth,345\n"}
TOTAL = (
    "from dabhand_kit import figures\n"
    "total = figures.table('sales.csv')['Amount'].sum(); print(total, total.value)"
)


def reference(request):
    printed = next(text for role, text in request.turns if role == "tool")
    return printed[printed.index("{{") : printed.index("}}") + 2]


def answering(model, first, again):
    steps = in_turn(call("run_python", code=TOTAL), first)
    model.script = lambda request: (again if "one chance" in request.asked else steps)(request)


@pytest.fixture(scope="module")
def chat(_agent_server):
    return _agent_server.conversation().upload(SALES)


def test_a_retyped_total_gets_one_chance_to_be_mended(chat, model):
    answering(model, Say("It is 1,545."), lambda request: Say(f"It is {reference(request)}."))
    run = chat.ask("What is the total?")
    assert run["answer"] == streamed_text(run["events"]) == "It is 1,545."
    assert '"text": "1,545"' in model.requests[-1].asked and "resembles" in model.requests[-1].asked
    (card,) = cards(run["events"], "figures")
    assert card["marked"] == f"It is [1,545](figure:{card['traced'][0]['figure']})."
    assert card["untraced"] == []


@pytest.mark.parametrize("again", [None, Say("Sorry."), Refuse(400, "No.")])
def test_what_stays_untraced_is_shown_with_its_reason(chat, model, again):
    text = "1. By 8 Nov it was 1,545, up 12%, against a target of 2,000. [9](figure:f1) `7`"
    answering(model, Say(text), lambda _: again or Say(text))
    run = chat.ask("What is the total? Our target is 2000.")
    assert run["answer"] == streamed_text(run["events"]) == text
    assert len(model.requests) == 3
    (card,) = cards(run["events"], "figures")
    assert [(one["text"], one["why"]) for one in card["untraced"]] == [
        ("1,545", "code"),
        ("12%", "typed"),
    ]
    assert [(one["text"], one["kind"]) for one in card["traced"]] == [("2,000", "given")]
    assert "[12%](untraced:1)" in card["marked"] and "[9](figure:" not in card["marked"]


def test_an_answer_or_a_letter_from_no_data_is_left_alone(chat, model):
    letter = "open('letter.md', 'w').write('Please pay within 30 days.')"
    model.script = in_turn(
        call("run_python", code=letter),
        call("hand_over", path="letter.md"),
        Say("It allows 30 days."),
    )
    run = chat.ask("Write a reminder")
    assert cards(run["events"], "figures") == []
    assert not cards(run["events"], "file")[0]["checked"]
    assert model.requests[-1].results[-1] == {"shown_to_user": "letter.md"}


def test_a_file_gets_one_chance_too(chat, model):
    memo = f"{TOTAL}; open('memo.md', 'w').write(f'{{total}} of 9,999')"
    give = call("hand_over", path="memo.md")
    model.script = in_turn(call("run_python", code=memo), give, give, Say("Done."))
    run = chat.ask("Write a memo")
    _, first, second = model.requests[-1].results
    assert first["untraced"][0]["text"] == "9,999" and "one chance" in first["next"]
    assert "Do not try again" in second["next"]
    card = cards(run["events"], "file")[-1]
    assert (card["checked"], card["traced"], card["untraced"][0]["why"]) == (True, 1, "typed")
