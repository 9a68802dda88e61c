from tests.harness.added import add_tools, error_of, faults
from tests.harness.dabhand import command, skill_md
from tests.harness.drive import Drive
from tests.harness.model import Say, call, in_turn

INVOICES = '''from __future__ import annotations
import asyncio, enum, os
from dataclasses import dataclass, field
from datetime import date
from decimal import Decimal
from pathlib import Path
from typing import Annotated, Literal, NotRequired, Optional, TypedDict
from dabhand_kit import tool

class Line(TypedDict):
    price: Decimal
    count: NotRequired[int]

@dataclass
class Bill:
    total: Decimal
    due: date
    notes: list[str] = field(default_factory=list)

@tool(permissions=["filesystem:read"])
async def bill(
    lines: list[Line],
    day: date,
    terms: Optional[Path],
    unit: Annotated[Literal["EUR", "USD"], "The currency."] = "EUR",
    rates: dict[str, float] | None = None,
) -> Bill:
    """Add up an invoice.

    Args:
        lines: What was bought,
            in any order.
        day (date): When.
    """
    await asyncio.sleep(0)
    print('{"result": "noise"}' * 100_000)
    os.system("echo more noise")
    total = sum(line["price"] * line.get("count", 1) for line in lines)
    return Bill(total, day.replace(day=28), [unit, terms.read_text() if terms else "", repr(rates)])
'''
DOUBLE = '''
@tool
def double(number: int) -> int:
    """Twice the number."""
    return number * 2
'''


def test_a_function_is_typed_by_its_annotations(server, chat):
    add_tools(server, invoices_py=INVOICES)
    entry = next(tool for tool in server.get("/tools") if tool["name"] == "bill")
    told = {name: one.get("description") for name, one in entry["arguments"]["properties"].items()}
    assert told["lines"] == "What was bought, in any order."
    assert (told["day"], told["unit"]) == ("When.", "The currency.")
    assert (entry["description"], entry["permissions"]) == (
        "Add up an invoice.",
        ["filesystem:read"],
    )
    assert entry["arguments"]["required"] == ["lines", "day"]

    chat.upload({"terms.txt": b"30 days"})
    given = {"lines": [{"price": 0.1, "count": 3.0}, {"price": 2}], "day": "2026-11-08"}
    assert chat.tool("bill", **given, terms="terms.txt", unit=None, rates={"a": 1}) == {
        "total": 2.3,
        "due": "2026-11-28",
        "notes": ["EUR", "30 days", "{'a': 1.0}"],
    }
    for wrong, said in [
        ({"day": "2026-02-30"}, "day: '2026-02-30' is not a 'date'"),
        ({"lines": [{"price": True}]}, "lines.0.price: True is not of type 'number'"),
        ({"rates": {"a": "1"}}, "rates.a: '1' is not of type 'number'"),
        ({"unit": "GBP"}, "is not one of"),
    ]:
        assert said in error_of(chat.try_tool("bill", **given | wrong))


def test_a_result_that_does_not_fit_is_refused_and_its_files_are_not_kept(server, chat):
    source = """
@tool(permissions=["filesystem:write"])
def give(code: str) -> list[int]:
    open("half.txt", "w").write("half")
    return eval(code)
"""
    add_tools(server, give_py=source)
    for code, said in [
        ("[1, True]", "1: True is not of type 'integer'"),
        ("[3.0]", "3.0 is not of type 'integer'"),
        ("[float('nan')]", "NaN"),
        ("{1}", "the type set is not JSON"),
        ("[1] * 400_000", "over 1 MB"),
        ("1 / 0", "give failed on line 5 of give.py. ZeroDivisionError"),
        ("__import__('os')._exit(4)", "ended with status 4"),
    ]:
        assert said in error_of(chat.try_tool("give", code=code))
    assert chat.paths() == []
    assert chat.tool("give", code="(1, 2)") == [1, 2]
    assert chat.file("half.txt") == b"half"


def test_each_fault_is_told_with_its_line_and_breaks_no_other_tool(server, chat):
    mixed = f"""
@tool
def untyped(a) -> int: ...
@tool
def odd(a: bytes) -> int: ...
@tool(permissions=["network:htps"])
def typo() -> int: ...
@tool
def run_python(code: str) -> int: ...
@tool
def ask_approval() -> int: ...
{DOUBLE}"""
    add_tools(
        server,
        broken_py="\n@tool\ndef half(:",
        eager_py="\nopen('imported.txt', 'w')",
        mixed_py=mixed,
        test_mixed_py="\nraise SystemExit",
    )
    expected = [
        ("broken.py", 3, "SyntaxError"),
        ("eager.py", 2, "as it is imported"),
        ("mixed.py", 2, "`a` has no type"),
        ("mixed.py", 4, "bytes cannot be sent"),
        ("mixed.py", 6, "Did you mean 'network:http"),
        ("mixed.py", 8, "already the name of a built-in tool"),
        ("mixed.py", 10, "ask_approval is already the name of a built-in tool"),
    ]
    for (file, line, message), wanted in zip(faults(server), expected, strict=True):
        assert (file, line) == wanted[:2]
        assert wanted[2] in message
    assert chat.tool("double", number=21) == 42
    assert "ask_approval" not in [tool["name"] for tool in server.get("/tools")]
    assert "mixed.py, line 4" in error_of(chat.try_tool("odd", a=""))
    check = next(one for one in server.post("/doctor") if one["name"] == "tools")
    assert "tools/broken.py, line 3: SyntaxError" in check["message"]


def test_a_file_is_followed_as_it_changes_however_it_was_saved(server, chat):
    add_tools(server, sums_py=DOUBLE)
    assert chat.tool("double", number=2) == 4
    file = server.home / "tools" / "sums.py"
    edited = file.read_text().replace("* 2", "* len('été')").replace("\n", "\r\n")
    file.write_text(edited, "utf-16")
    assert chat.tool("double", number=2) == 6
    file.unlink()
    assert chat.try_tool("double", number=2).status_code == 404


def test_a_secret_goes_only_to_the_tool_that_declares_it(server, chat):
    source = """
import os
@tool(permissions=["secret:TILL_KEY"])
def holder() -> list[str]:
    return [os.environ["TILL_KEY"], os.environ["TILL_KEY"][::-1]]
@tool
def other() -> str:
    return os.environ["TILL_KEY"]
"""
    add_tools(server, till_py=source)
    assert "holder" not in [tool["name"] for tool in server.get("/tools")]
    assert "dabhand secrets set TILL_KEY" in error_of(chat.try_tool("holder"))
    server.store_secret("TILL_KEY", "k-12345")
    assert chat.tool("holder") == ["*******", "54321-k"]
    assert '"secret:TILL_KEY"' in error_of(chat.try_tool("other"))
    assert server.get("/denials")[0]["tool"] == "other"


def test_a_tool_reads_and_writes_only_its_drive_folders(server, chat):
    source = """
from pathlib import Path
@tool(permissions=["drive:read:Till/In", "drive:write:Till/Out"])
def copy(old: Path, new: Path) -> Path:
    new.write_bytes(old.read_bytes())
    return new.resolve()
"""
    add_tools(server, copy_py=source)
    (drive := Drive(server)).put({"Till/In/a.txt": b"a", "Till/b.txt": b"b"})
    ours, new = "drive/Till/In/a.txt", "drive/Till/Out/a.txt"
    assert "drive:read:Till" in error_of(chat.try_tool("copy", old="drive/Till/b.txt", new=new))
    assert "drive:write:Till/In" in error_of(chat.try_tool("copy", old=ours, new=ours))
    assert chat.tool("copy", old=ours, new=new) == new
    assert drive.get("Till/Out/a.txt") == b"a"


def test_the_agent_and_a_workflow_use_the_same_tool(agent, model):
    agent.ok(
        "PUT", "/added-tools/python/sums", json={"source": f"from dabhand_kit import *{DOUBLE}"}
    )
    model.script = in_turn(call("double", number=4), Say("Done."))
    chat = agent.conversation()
    assert chat.ask("Double it")["status"] == "done"
    assert model.requests[-1].results[-1] == {"result": 8}

    workflow = """skill twice {
      input: start (integer)
      output: end (integer)
      step one { tool: double  args: { number: start }  output: middle }
      step two { tool: double  args: { number: middle }  output: end }
      step write { tool: write_file  args: { path: "total.txt", content: f"Total {end}" } }
      step give { tool: hand_over  args: { path: "total.txt" } }
    }"""
    agent.add_skill("twice", {"SKILL.md": skill_md("twice"), "workflow.skill": workflow})
    run = chat.run("twice", start=3)
    assert (run["status"], run["outputs"]) == ("done", {"end": 12})
    assert agent.get(f"/runs/{run['id']}/log")[0]["usage"]["peak_memory_bytes"] > 0


def test_a_replay_runs_the_version_that_ran_though_its_file_has_gone(server, chat):
    source = """
import uuid
@tool
def draw() -> str:
    return f"first {uuid.uuid4()}"
"""
    workflow = "skill drawn { output: text (string)  step one { tool: draw  output: text } }"
    add_tools(server, draw_py=source)
    server.add_skill("drawn", {"SKILL.md": skill_md("drawn"), "workflow.skill": workflow})
    run = chat.run("drawn")
    (server.home / "tools" / "draw.py").unlink()
    again = server.ended(server.post(f"/runs/{run['id']}/replay")["run"])
    (entry,) = server.get(f"/runs/{again['id']}/log")
    assert entry["result"].startswith("first ")
    assert entry["result"] != run["outputs"]["text"]


def test_a_module_with_a_fault_or_a_taken_name_is_not_saved(server):
    def save(name, source):
        body = {"source": f"from dabhand_kit import tool{source}"}
        return server.http.put(f"/added-tools/python/{name}", json=body)

    assert save("sums", DOUBLE).is_success
    assert "sums, line 2: SyntaxError" in error_of(save("sums", "\ndef ("))
    assert "already the name of a tool of sums" in error_of(save("more", DOUBLE))
    assert save("sums", DOUBLE).json()["tools"][0]["name"] == "double"


def test_commands_add_list_and_remove_tools(server, tmp_path):
    (file := tmp_path / "sums.py").write_text(f"from dabhand_kit import tool{DOUBLE}")
    assert command(server.home, "tools", "add", file)[1]["tools"][0]["name"] == "double"
    add_tools(server, empty_py="")
    _, listed = command(server.home, "tools", "list")
    assert {"double", "web_search"} <= {tool["name"] for tool in listed["tools"]}
    assert [problem["file"] for problem in listed["problems"]] == ["empty.py"]
    assert command(server.home, "tools", "remove", "sums")[0] == 0
    assert "Delete tools/empty.py" in error_of(server.http.delete("/added-tools/empty"))


def test_a_marked_function_is_still_a_plain_one():
    exec(f"from dabhand_kit import tool{DOUBLE}", names := {})
    assert names["double"](4) == 8
