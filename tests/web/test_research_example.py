"""The workflow that docs/web-tools.md begins with."""

import re

from tests.harness.dabhand import LISTED, cards, command, skill_md
from tests.harness.model import Say
from tests.harness.samples import ROOT
from tests.harness.web import Answer, article, redirect, search_results

EXAMPLE = """\
skill research_topic {
  input: topic (string)
  output: summary (string)

  step search {
    tool: web_search
    args: { query: topic, max_results: 5 }
    output: search_results
  }
  step extract {
    tool: content_extractor
    args: { urls: search_results.urls }
    retry: { max_attempts: 3, backoff: exponential }
    output: raw_content
  }
  step summarize {
    tool: llm_summarizer
    args: { text: raw_content, max_tokens: 500 }
    output: summary
  }
}
"""
SKILL = {"SKILL.md": skill_md("research-topic"), "workflow.skill": EXAMPLE}
BUSY = Answer("Busy", status=503)


def test_it_is_the_manuals_example():
    assert EXAMPLE in (ROOT / "docs/web-tools.md").read_text()


def test_it_runs_with_only_the_search_set_and_retries_a_page_that_fails_twice(
    start_server, model, site, public_site, private_site
):
    server = start_server(**model.settings, searxng_url=site.url, private_hosts=LISTED)
    server.add_skill("research-topic", SKILL)
    tides = public_site.serve("/tides", article("Tides", "The moon pulls the sea."))
    waves = public_site.serve("/waves", BUSY, BUSY, article("Waves", "The wind makes waves."))
    site.serve("/search", search_results(tides, waves))
    model.script = lambda _: Say("The moon and the wind move the sea.")

    status, ran = command(server.home, "run", "research-topic", "--input", "topic=sea & sky")

    assert (status, ran["outputs"]) == (0, {"summary": "The moon and the wind move the sea."})
    assert site.asked["/search"] == [{"q": "sea & sky", "format": "json"}]
    (request,) = model.requests
    assert f"# Tides\n{tides}\n\nThe moon pulls the sea." in request.asked
    assert f"# Waves\n{waves}\n\nThe wind makes waves." in request.asked
    log = server.get(f"/runs/{ran['run']}/log")
    assert [(one["tool"], "503" in (one["error"] or "")) for one in log] == [
        ("web_search", False),
        *[("content_extractor", True)] * 2,
        ("content_extractor", False),
        ("llm_summarizer", False),
    ]
    assert all(one["usage"]["received_bytes"] > 100 for one in log[:4])
    assert server.get(f"/runs/{ran['run']}")["input_tokens"] == 100

    # Only what a search of the same conversation found may be read, and nothing private.
    chat = server.conversation()
    assert "DABHAND_WEB_HOSTS" in chat.try_tool("content_extractor", urls=[tides]).text
    assert "DABHAND_WEB_HOSTS" in chat.try_tool("http_get", url=tides).text
    inward = public_site.serve("/inward", redirect(private_site.url))
    site.serve("/search", search_results(inward, private_site.url))
    refused = chat.try_tool("content_extractor", urls=chat.tool("web_search", query="x")["urls"])
    assert refused.text.count("DABHAND_PRIVATE_HOSTS") == 2
    assert not private_site.asked


def test_after_the_last_attempt_it_goes_on_without_a_page_and_says_so(connected, chat, model, site):
    hurried = EXAMPLE.replace("backoff: exponential", "delay: 0s")
    connected.add_skill("research-topic", SKILL | {"workflow.skill": hurried})
    down = site.serve("/down", BUSY)
    site.serve("/search", search_results(site.serve("/up", article("Up", "Fine.")), down))
    model.script = lambda _: Say("Fine.")

    ran = chat.run("research-topic", topic="x")

    assert (ran["status"], len(site.asked["/down"])) == ("done", 3)
    told = f"{down}: 127.0.0.1 answered 503 Service Unavailable."
    assert f"# Not read\n- {told}" in model.requests[0].asked
    assert [note["text"] for note in cards(ran["events"], "note")] == [f"Not read: {told}"]

    site.serve("/search", search_results())
    assert "it found nothing" in chat.run("research-topic", topic="x")["error"]
    assert len(model.requests) == 1


def test_on_a_fresh_home_it_compiles_and_nothing_that_reaches_out_can_be_used(server):
    assert server.post("/workflows/check", source=EXAMPLE)["errors"] == []
    server.add_skill("research-topic", SKILL)
    status, ran = command(server.home, "run", "research-topic", "--input", "topic=x")
    assert (status, "DABHAND_SEARXNG_URL" in ran["error"]) == (1, True)

    calls = {
        "web_search": ({"query": "x"}, "DABHAND_SEARXNG_URL"),
        "content_extractor": ({"urls": [server.url]}, "DABHAND_WEB_HOSTS"),
        "http_get": ({"url": server.url}, "DABHAND_WEB_HOSTS"),
        "notify": ({"message": "x"}, "DABHAND_WEBHOOK_URL"),
    }
    chat = server.conversation()
    for tool, (arguments, setting) in calls.items():
        assert re.search(f"is off.*{setting}", chat.try_tool(tool, **arguments).json()["error"])
    assert "DABHAND_MODEL" in chat.try_tool("llm_summarizer", text="x").json()["error"]


def test_the_agent_is_offered_those_that_are_on(agent, connected, model):
    shipped = {"web_search", "content_extractor", "http_get", "notify"}
    for one in (agent, connected):
        one.conversation().ask("Hello")
    assert [shipped & set(request.tools) for request in model.requests] == [set(), shipped]
