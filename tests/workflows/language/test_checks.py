import re

import pytest

from dabhand.tools.schema_tool import SchemaTool
from dabhand.workflows.language.compiler import Compiler
from dabhand.workflows.language.faults import BadWorkflow
from tests.harness.samples import ROOT

HEAD = """skill a {
  input: text (string)  input: whole (integer)  input: amount (number)  input: flag (boolean)
  input: month (month, optional)  input: things (list)  input: record (object)
  step look { tool: search_documents args: { query: text } output: hits }
  step run { tool: run_script args: { skill: this_skill, script: "a.py" } output: ran }
"""


def call(tool, arguments, more=""):
    return f"step s {{ tool: {tool} args: {{ {arguments} }} {more} }}"


def search(arguments, more=""):
    return call("search_documents", arguments, more)


@pytest.mark.parametrize(
    ("line", "culprit", "words"),
    [
        (call("serch_documents", "a: 1", "output: r") + " reply: r.a.b", "serch", "'search_doc"),
        (call("hello_world", ""), "hello_world", "`skill: hello-world`"),
        (search("query: text, limt: 1"), "limt", "Did you mean 'limit'?"),
        (search("limit: 1"), "search_", "needs the argument 'query'"),
        (search('query: text, limit: "5"'), "limit", "Write 5 without quotes"),
        (search("query: text, limit: text"), "limit", "must be a whole number, and is text"),
        (search("query: text, limit: amount"), "limit", "and is a number"),
        (search("query: text, limit: flag"), "limit", "and is true or false"),
        (search("query: text, limit: 0"), "limit", "at least 1"),
        (search("query: null"), "query", "and is null"),
        (search("query: hits.path"), "query", "a list of texts"),
        (search("query: ran"), "query", "one of its fields: exit_code"),
        (search("query: txet"), "txet", "Did you mean 'text'?"),
        (search("query: later", "output: later"), "later", "sets it later"),
        (call("extract", "files: hits.score, fields: text"), "files", "Each entry"),
        (call("extract", 'files: text, fields: [{ name: "a", type: "txt" }]'), "type", '"text"'),
        (call("run_python", 'code: f"print({text})"'), 'f"', "run_script"),
        ('set c = { a: f"ls {text}" } ' + call("run_shell", "command: c.a"), "c.a", "f-string"),
        ("for hit in hits max 9 { set x = hit.pth }", "pth", "Did you mean 'path'?"),
        ("for hit in hits max 9 { set x = hit.score } output: x (number)", "x (", "of numbers"),
        ("for hit in hits max 9 { } reply: hit.path", "hit.", "not set here"),
        ("for x in text max 9 { }", "text", "must be a list"),
        ("for x in [1, 2] max 1 { }", "for", "Raise `max`"),
        ("reply: ran.network.snt", "snt", "Did you mean 'sent'?"),
        ("reply: text.length", "length", "no fields"),
        ("output: hits (string)", "hits", "must be text, and is a list"),
        ("output: summary (string)", "summary", "not set by any step"),
        ("input: flag (string)", "flag", "already set"),
        ("input: x (int)", "int", "Did you mean 'integer'?"),
        ('input: x (string) = f"{text}"', 'f"', "written out"),
        ("if text { }", "text", "true or false"),
        ("if flag and not whole { }", "whole", "true or false"),
        ("if text > 3 { }", ">", "compares text with a whole number"),
        ('if ran.exit_code == "0" { }', "==", "compares a whole number with text"),
        ("if whole in hits.path { }", "in", "compares"),
        ("if things < 3 { }", "<", "a number or text"),
        ("if flag { set x = 1 } reply: [x]", "x]", "one branch only"),
        ("if flag { set x = 1 } else if flag { set x = 2 } output: x (number)", "x (", "only"),
        ("if flag { if flag { set x = 1 } } else { set x = 2 } reply: [x]", "x]", "one branch"),
        ("for t in things max 2 { if flag { set x = 1 } } reply: [x]", "x]", "one branch"),
        ("if flag { set x = 1 } else { set y = [x] }", "x]", "another branch"),
        ('if flag { set x = 1 } else { set x = "1" } output: x (integer)', "x (", "can be text"),
        ("parallel { set x = 1  set y = [x] }", "x]", "another branch"),
        ("parallel { set x = 1  branch { set x = 2 } }", "x = 2", "already set"),
        (search("query: text", "fallback: { value: 0 } output: r") + " output: r (list)",
         "r (", "can be a whole number"),
        (search("query: text", "fallback: { tool: read_file }"), "read_file", "'path'"),
        ("approval look { message: text }", "look", "already a step"),
        ("approval ok { message: hits }", "hits", "must be text"),
        ("approval ok { message: text output: x } output: x (string)", "x (", "true or false"),
    ],
)  # fmt: skip
def test_a_mistake_gives_one_error_at_its_word(check, line, culprit, words):
    [error] = check(f"{HEAD}{line}\n}}")["errors"]
    assert words in error["message"]
    assert (error["line"], line[error["column"] - 1 :].startswith(culprit)) == (6, True), error
    assert error["suggestion"]


@pytest.mark.parametrize(
    "line",
    [
        search("query: month, limit: ran.data.anything, folder: null"),
        search("query: record.a.b", "fallback: { value: null } output: r") + " reply: r.path",
        call("run_python", "code: text, timeout: whole"),
        call("extract", "files: text, fields: things"),
        "output: whole (number)  output: text (month)  output: month (file)",
        "output: names (list) from things.name",
        "if flag { set x = 1 } else { set x = 2.5 } output: x (number)",
        "if flag { set x = 1  set y = x }",
        'if month == null or month >= "2026" and whole < amount or "a" in record { }',
        "for x in things max 1 { } for x in hits max 2 { set y = x.text } output: y (list)",
        "parallel { set x = 1  branch { set y = 2  set z = y } } reply: [x, z]",
        "input: if (string)  input: not (string)  set f = { set: if, in: not }  reply: f",
    ],
)
def test_what_can_work_compiles(check, line):
    assert check(f"{HEAD}{line}\n}}")["errors"] == []


def test_a_tool_that_is_off_compiles_with_a_warning(check):
    found = check("skill a { " + call("web_search", 'query: "a"') + " }")
    assert (found["errors"], len(found["warnings"])) == ([], 1)
    assert "DABHAND_SEARXNG_URL" in found["warnings"][0]["suggestion"]


class Strangers(SchemaTool):
    run = doing = done = None


@pytest.mark.parametrize(
    ("schema", "is_refused"),
    [
        ({"type": ["integer", "null"]}, True),
        ({"enum": [1, 2]}, True),
        ({"allOf": [{"$ref": "#/$defs/tree"}]}, True),
        ({"$ref": "#/$defs/itself"}, False),
        ({"$ref": "https://example.com/schema"}, False),
        ({"anyOf": [{"type": "integer"}, {}]}, False),
        ({"type": "string", "maxLength": "1", "enum": 3}, False),
        ({"type": {"a": 1}, "properties": 7}, False),
        (True, False),
    ],
)
def test_a_strangers_schema_is_followed_as_far_as_it_makes_sense(schema, is_refused):
    parts = {"tree": {"type": "array", "items": {"$ref": "#/$defs/tree"}}}
    parts["itself"] = {"$ref": "#/$defs/itself"}
    tool = Strangers("t", "", {"properties": {"a": schema}, "$defs": parts})
    tool.result_schema = {}
    try:
        faults = Compiler({"t": tool}, {})("skill a { " + call("t", 'a: "text"') + " }").warnings
    except BadWorkflow as error:
        faults = error.faults
    assert len(faults) == is_refused


def test_every_example_in_the_manual_and_every_bundled_workflow_compiles(check):
    sources = {
        f"{page.name}, example {number}": example
        for page in [ROOT / "README.md", *(ROOT / "docs").rglob("*.md")]
        for number, example in enumerate(
            re.findall(r"```skillscript\n(.*?)```", page.read_text(), re.DOTALL), 1
        )
    }
    assert "skillscript.md, example 3" in sources
    for folder in ("skills", "patterns"):
        sources |= {file: file.read_text() for file in (ROOT / folder).glob("*/workflow.skill")}
    assert {name: found for name, text in sources.items() if (found := check(text)["errors"])} == {}
