from tests.harness import plays
from tests.harness.dabhand import cards, step_titles, streamed_text
from tests.harness.model import KEY, Say
from tests.harness.samples import SETS, TIDY, word_text


def test_a_chat_makes_the_exact_report_and_shows_its_steps(agent, model):
    model.script = plays.monthly_report()
    run = agent.conversation().upload(TIDY).ask("Make the monthly report for November")

    assert run["status"] == "done"
    assert "**6,224 tickets** and **251 escalations**" in run["answer"]
    assert streamed_text(run["events"]) == run["answer"]
    assert "All weeks | 6,224 | 251" in word_text(*run["files"].values())
    titles = step_titles(run["events"])
    assert titles[0] == "Activated the skill “Monthly customer service report”"
    assert "Read 9 documents" in titles
    read = {card["text"] for card in cards(run["events"], "progress") if card["state"] == "done"}
    assert read == {f"Read {file.name}" for file in TIDY.iterdir()}
    assert (run["input_tokens"], run["output_tokens"]) == (
        100 * len(model.requests),
        10 * len(model.requests),
    )


def test_the_parent_sees_no_document_text_and_each_subagent_only_its_own(agent, model):
    model.script = plays.monthly_report()
    run = agent.conversation().upload(SETS["prose"]).ask("Make the monthly report for November")

    assert "6,003 tickets" in run["answer"]
    assert "218 escalations" in run["answer"]
    parents = [request.text for request in model.requests if not request.is_subagent]
    subagents = [request.text for request in model.requests if request.is_subagent]
    for words in ("Larkfield", "the queue took in", "went to second line", "Notes on the seven"):
        assert all(words in text for text in subagents)
        assert not any(words in text for text in parents)
    assert [text.count("Notes on the seven") for text in subagents] == [1] * 5
    assert not any("csv-analyzer" in text or "monthly report" in text for text in subagents)


def test_an_unrelated_request_carries_no_skills_instructions(agent, model):
    model.script = lambda request: Say("Paris.")
    run = agent.conversation().ask("What is the capital of France?", time_zone="Asia/Tokyo")

    assert (run["status"], run["answer"], run["files"]) == ("done", "Paris.", {})
    (request,) = model.requests
    assert "Asia/Tokyo" in request.text
    for skill in agent.get("/skills"):
        assert skill["description"] in request.text
        assert all(trigger in request.text for trigger in skill["triggers"])
        instructions = agent.conversation().tool("activate_skill", name=skill["name"])[
            "instructions"
        ]
        sentences = [
            line for line in instructions.splitlines() if len(line) > 40 and '"' not in line
        ]
        assert sentences
        assert not any(sentence in request.text for sentence in sentences)


def test_trouble_ends_the_chat_in_review_with_no_file(agent, model):
    model.script = plays.monthly_report()
    run = agent.conversation().upload(SETS["trouble"]).ask("Make the monthly report for November")

    assert (run["status"], run["files"]) == ("review", {})
    named = [item["file"] for item in run["review"]]
    assert named == ["b other.docx", "b.docx", "c.docx", "d.docx", "e.docx"]


def test_anthropics_client_makes_the_same_report(start_server, model):
    server = start_server(model="anthropic:scripted", model_url=model.url, model_key=KEY)
    model.script = plays.monthly_report()
    chat = server.conversation().upload(TIDY)

    assert "6,224 tickets" in chat.ask("Make the monthly report for November")["answer"]
    model.script = lambda request: Say("You are welcome.")
    assert chat.ask("Thanks")["answer"] == "You are welcome."
    assert {request.path for request in model.requests} == {"/v1/messages"}
