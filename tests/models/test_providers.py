"""Each provider's real client, over HTTP, against that provider's wire format."""

import json
import threading
import time
from collections import Counter
from email.utils import formatdate

import pytest

from tests.harness.dabhand import cards, step_titles, streamed_text
from tests.harness.model import KEY, WIRES, Refuse, Say, call, in_turn
from tests.harness.picking import one_by_one, pick, with_each_provider
from tests.harness.wires import anthropic, google


def ask_each(server, providers=tuple(WIRES)):
    return with_each_provider(server, lambda chat: chat.ask("Hi"), providers)


def each(runs, field):
    return {provider: run[field] for provider, run in runs.items()}


def for_all(value):
    return dict.fromkeys(WIRES, value)


def attempts(model):
    return Counter(request.wire.name for request in model.requests)


def latest(model, provider):
    return [request for request in model.requests if request.wire.name == provider][-1]


def test_a_turn_with_tools_streams_and_counts_its_tokens(five, model):
    calls = [("list_files", {}), ("activate_skill", {"name": "hello-world"})]
    model.script = one_by_one(Say("Wait.", calls, thinks=True), Say("Grüße, 世界.", cached=60))
    runs = ask_each(five)

    assert each(runs, "answer") == for_all("Grüße, 世界.")
    assert each(runs, "input_tokens") == for_all(200)
    assert each(runs, "output_tokens") == for_all(20)
    assert each(runs, "cached_tokens") == for_all(60) | {"ollama": 0}
    for provider, run in runs.items():
        assert streamed_text(run["events"]) == "Wait.\n\nGrüße, 世界."
        request = latest(model, provider)
        assert "no files here" in request.results[0]
        assert "greet.py" in str(request.results[1])
        assert request.schemas == latest(model, "openai").schemas
        assert "planted" not in f"{request.path} {request.headers}"
        assert "Basic" not in request.headers.get("authorization", "")
    options = {key: latest(model, "ollama").body[key] for key in ("options", "truncate")}
    assert options == {"options": {"num_ctx": 32768}, "truncate": False}


def test_a_conversation_goes_from_provider_to_provider_and_each_gets_its_own_signatures(
    five, model
):
    step = Say("Looking.", [("list_files", {})], thinks=True, call_id="functions.list_files:0")
    model.script = in_turn(step, Say("Done.", thinks=True))
    chat = five.conversation()
    order = ["google", "anthropic", "ollama", "azure", "openai", "anthropic", "google"]
    for provider in order:
        assert pick(chat, provider=provider).ask(f"Hello, {provider}")["answer"] == "Done."

    assert len(model.requests) == 2 * len(order)
    assert [role for role, _ in model.requests[-1].turns].count("tool") == len(order)
    for provider in WIRES:
        sent = latest(model, provider).text
        # Both replies of its first turn, and the first of its second.
        assert sent.count(google.SIGNATURE) == (3 if provider == "google" else 0)
        assert sent.count(anthropic.SIGNATURE) == (3 if provider == "anthropic" else 0)
        assert ("Let me think." in sent) == (provider == "ollama")

    model.script = one_by_one(Refuse(400, "Corrupted thought signature."), Say("Still here."))
    assert chat.ask("And with a new key?")["answer"] == "Still here."
    assert google.SIGNATURE not in model.requests[-1].text


def test_the_start_of_the_prompt_stays_the_same_and_anthropic_is_told_to_cache_it(five, model):
    model.script = in_turn(call("list_files"), Say("Done."))
    with_each_provider(five, lambda chat: (chat.ask("One"), chat.ask("Two")))

    for provider in WIRES:
        first, *later = (one for one in model.requests if one.wire.name == provider)
        for request in later:
            assert request.turns[: len(first.turns)] == first.turns
            assert json.dumps(request.schemas) == json.dumps(first.schemas)
            first = request
    body = latest(model, "anthropic").body
    marked = (body["system"][-1], body["messages"][-1]["content"][-1])
    assert [block["cache_control"] for block in marked] == [{"type": "ephemeral"}] * 2


def test_a_429_is_waited_out_until_the_time_that_it_names_and_the_user_is_told(five, model):
    arrivals = {provider: [] for provider in WIRES}

    def script(request):
        (times := arrivals[request.wire.name]).append(time.monotonic())
        until = formatdate(time.time() + 2, usegmt=True)
        return Say("Here.") if times[1:] else Refuse(429, "Slow down.", retry_after=until)

    model.script = script
    for provider, run in ask_each(five).items():
        waiting, over = cards(run["events"], "note")
        assert (run["answer"], over["text"]) == ("Here.", "")
        assert waiting["text"].startswith("scripted is busy. Trying again in")
        assert arrivals[provider][1] - arrivals[provider][0] >= 0.9


def test_stop_ends_a_wait_and_a_very_long_one_is_not_begun(five, model):
    def stop_while_waiting(chat):
        run = chat.send("Hi")
        notice = next(e for e in five.events(run) if e.get("activityType") == "note")
        five.post(f"/runs/{run}/stop")
        ended = five.ended(run)
        return notice["content"]["text"], cards(ended["events"], "note")[-1]["text"]

    model.script = lambda request: Refuse(429, retry_after="100")
    told = with_each_provider(five, stop_while_waiting)
    assert told == for_all(("scripted is busy. Trying again in 100 seconds…", ""))

    model.script = lambda request: Refuse(429, retry_after="7200")
    assert all("Wait 2 hours" in run["error"] for run in ask_each(five).values())
    assert attempts(model) == for_all(2)


def hang_up():
    raise ConnectionError


@pytest.mark.parametrize(
    "fault",
    [
        Refuse(503, '<link rel="icon" type="image/png"> Back soon'),
        Say("The first attempt", halfway=hang_up),
        Say("The first", ends="error"),
    ],
    ids=["5xx", "a broken stream", "an error in the stream"],
)
def test_a_passing_fault_is_tried_again_and_its_words_are_taken_back(five, model, fault):
    model.script = one_by_one(fault, Say("Here it is."))
    runs = ask_each(five)
    assert each(runs, "answer") == for_all("Here it is.")
    assert {streamed_text(run["events"]) for run in runs.values()} == {"Here it is."}


def test_a_stream_that_stalls_is_given_up_and_tried_again(five, model):
    over = threading.Event()
    model.script = one_by_one(Say("The first attempt", halfway=over.wait), Say("Here it is."))
    try:
        assert each(ask_each(five), "answer") == for_all("Here it is.")
    finally:
        over.set()


@pytest.mark.parametrize(
    ("reply", "words", "tries"),
    [
        (Refuse(500, retry_after="0"), "is down or overloaded", 6),
        (lambda request: Refuse(*request.wire.overflow), "more than scripted can read at once", 1),
        (Refuse(401), "refused the key", 1),
        (Refuse(404), "has no model 'scripted'", 1),
        (Refuse(400, f"No such thing for {KEY}"), "request: No such thing for [the key].", 1),
    ],
    ids=["5xx", "overflow", "key", "name", "other"],
)
def test_a_lasting_fault_is_explained(five, model, reply, words, tries):
    model.script = one_by_one(reply)
    for provider, run in ask_each(five).items():
        assert words in run["error"], provider
    assert attempts(model) == for_all(tries)


def test_a_filtered_answer_and_one_cut_short_say_so(five, model):
    model.script = lambda request: Say("I will", ends="declined")
    for run in ask_each(five, ("openai", "anthropic", "google", "azure")).values():
        assert "declined to answer" in run["error"]

    model.script = lambda request: Say("I will", ends="length")
    for run in ask_each(five).values():
        assert "ran out of room" in cards(run["events"], "note")[0]["text"]


@pytest.mark.parametrize(
    "mistake",
    [
        Say(calls=[("run_shell", '{"command": "rm -r reports')]),
        Say(calls=[("run_shell", {"command": "rm -r reports"})], ends="length"),
    ],
)
def test_arguments_that_are_cut_short_or_garbled_are_never_run(five, model, mistake):
    model.script = one_by_one(mistake, call("list_files"), Say("Done."))
    for provider, run in ask_each(five).items():
        assert run["answer"] == "Done.", provider
        assert [title.split()[0] for title in step_titles(run["events"])] == ["Looked"]


def test_a_call_written_as_text_is_made_and_never_shown(five, model):
    written = '<tool_call>{"name": "activate_skill", "arguments": {"name": "hello-world"}}'
    model.script = in_turn(Say(f"One moment.\n{written}</tool_call>"), Say("Done."))
    for provider, run in ask_each(five).items():
        deltas = [e["delta"] for e in run["events"] if e["type"] == "TEXT_MESSAGE_CONTENT"]
        assert "".join(deltas) == "One moment.\nDone."
        assert "greet.py" in str(latest(model, provider).results)


def test_azure_takes_the_address_that_its_portal_shows(five, model):
    for tail, path in [
        ("/openai/v1/", "/openai/v1/chat/completions"),
        (dated := "/openai/deployments/team/chat/completions?api-version=2024-10-21", dated),
    ]:
        five.post("/model/test", provider="azure", name="team", url=model.origin + tail, key=KEY)
        assert model.requests[-1].path == path
        assert "planted" not in str(model.requests[-1].headers)


@pytest.mark.parametrize("provider", ["google", "ollama"])
def test_models_are_listed_and_a_missing_key_is_not_looked_for(five, model, provider):
    choice = {"provider": provider, "url": model.origin}
    assert five.post("/model/names", **choice) == ["scripted", "scripted-mini"]

    keyless = {**choice, "name": "scripted", "url": model.origin.replace("127.0.0.1", "localhost")}
    for path in ("/model/names", "/model/test"):
        assert "needs a key" in five.http.post(path, json=keyless).json()["error"]
    assert "planted" not in str(model.requests[-1].headers)


def test_each_provider_is_told_the_most_that_a_summary_may_be(five, model):
    def summarise(chat):
        return chat.tool("llm_summarizer", text="A text.", max_tokens=321)

    model.script = lambda _: Say("Short.")
    assert with_each_provider(five, summarise) == for_all("Short.")
    assert all(": 321" in latest(model, provider).text for provider in WIRES)
