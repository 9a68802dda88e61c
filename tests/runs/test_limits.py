"""What an operator can set for every run."""

from tests.harness.model import Say, call


def test_an_operator_can_limit_tokens_and_have_a_tool_ask(start_server, model):
    limits = {"run_tokens": 1000, "ask_before": "read_*, other"}
    server = start_server(**limits, **model.settings)
    chat = server.conversation().upload({"a.txt": b"Hello"})
    model.script = lambda request: call("list_files")
    assert "used 1,100 tokens and the limit for one is 1,000" in chat.ask("Loop")["error"]

    model.script = lambda request: Say(f"So far {len(request.turns)} messages.")
    assert chat.ask("Go on")["answer"] == "So far 23 messages."

    run = chat.try_tool("read_file", path="a.txt").json()["run"]
    server.answer(run, approve=True)
    assert server.ended(run)["outputs"]["result"]["text"] == "Hello"
