import random
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dabhand.workflows.language.compiler import Compiler
from dabhand.workflows.language.faults import BadWorkflow
from dabhand.workflows.language.parser import parse
from dabhand.workflows.language.writer import write
from tests.harness.skillscript import EVERYTHING, Scribbler


def in_step(settings):
    return f"skill a {{\n  step s {{\n    {settings}\n    output: r\n  }}\n  reply: r\n}}"


def in_code(code):
    return in_step(f"tool: run_python args: {{ code: {code} }}")


@pytest.mark.parametrize(
    ("source", "place", "words"),
    [
        ("", (1, 1), "skill NAME"),
        ("\x89PNG\0\0", (1, 1), "not a text file"),
        ("import os\nskill a { }", (1, 1), "no imports"),
        ("skill a {\n  def f(x) {\n    return x\n  }\n}", (2, 3), "no functions"),
        ("skill a {\n  while true { }\n}", (2, 3), "has a maximum"),
        ("skill a {\n  x = 1\n  reply: x\n}", (2, 3), "`set x = …`"),
        ("skill a { } skill b { }", (1, 13), "one in a file"),
        ("skill a { for x in [1] { set y = x } reply: y }", (1, 24), "'max'"),
        ("skill a { for x in [1] max 0 { } }", (1, 28), "from 1 up"),
        ("skill a { if 1 = 1 { } }", (1, 16), "`==`"),
        ("skill a { if true && true { } }", (1, 19), "`and`"),
        ("skill a { if true { } elif true { } }", (1, 23), "`else if`"),
        ("skill a { branch { } }", (1, 11), "inside `parallel"),
        ("skill a { approval ok { } }", (1, 20), "no `message`"),
        ("skill a {\n  if true {\n    set x = 1\n  set y = 2\n}", (2, 11), "missing '}'"),
        ("skill a {\n  step s {\n    tool: list_files\n  set y = 2\n}", (2, 10), "missing '}'"),
        (in_step('tool: run_python args: { code: "1"'), (3, 28), "missing '}'"),
        (in_code('eval("1")'), (3, 40), "no eval"),
        (in_code("`ls`"), (3, 36), "no shell escape"),
        (in_code("'1'"), (3, 36), "straight double quotes"),
        (in_code("“1”"), (3, 36), "straight double quotes"),
        (in_code('"1'), (3, 36), "no closing quote"),
        (in_code('"C:\\Users"'), (3, 39), "write two"),
        (in_code('"1" + "2"'), (3, 40), "no arithmetic"),
        (in_code("2026-11"), (3, 36), "double quotes"),
        (in_code('"1" timeout: 5'), (3, 40), "comma is missing"),
        (in_code('f"{1 + 1}"'), (3, 38), "Only a name"),
        (in_step("args: {}"), (2, 8), "one `tool` or one `skill`"),
        (in_step("tool: list_files retries: 3"), (3, 22), "Did you mean 'retry'?"),
        (in_step("tool: list_files timeout: 0s"), (3, 31), "30s"),
        (in_step("tool: list_files retry: { max_attempts: 11 }"), (3, 45), "from 1 to 10"),
        (in_step("tool: list_files retry: { max_attempts: 2, backoff: expo }"), (3, 57), "expon"),
    ],
)
def test_a_slip_gives_one_error_that_says_where_and_what_to_do(check, source, place, words):
    [error] = check(source)["errors"]
    assert ((error["line"], error["column"]), words in error["message"]) == (place, True), error
    assert error["suggestion"]
    assert error["message"].endswith(error["suggestion"])


def test_it_reads_on_after_each_slip_and_still_checks_the_rest(check):
    errors = check(
        """skill a {
          input: n integer
          step one { tool: read_file args: { path: 'a' } output: read }
          if n >> 3 {
            step two { tool: read_fil }
          }
          step three { tool: search_documents args: { query: read.txt, limit: [1 } }
        }"""
    )["errors"]
    assert [error["line"] for error in errors] == [2, 3, 4, 5, 7, 7, 7]


@pytest.mark.parametrize(
    ("inside", "words"),
    [
        ("#" * 500_000, "longer than 500,000"),
        ("reply: " + "[" * 400_000, "over 40 levels"),
        ("reply: " + "{a:" * 5000, "over 40 levels"),
        ("reply: " + "(" * 5000 + "1" + ")" * 5000, "over 40 levels"),
        ("reply: " + "not " * 5000 + "true", "over 40 levels"),
        ("if true { " * 5000 + "}" * 5000, "over 40 levels"),
        ("x\n" * 5000, "more than 500 errors"),
        ("parallel { " * 38 + "set a = 1 " * 600 + "}" * 38, "over 20,000 statements"),
        (f"set {'a' * 201} = 1", "longer than 200"),
    ],
    ids=["long", "lists", "objects", "brackets", "not", "blocks", "errors", "statements", "name"],
)
def test_source_past_a_limit_is_refused(check, inside, words):
    assert any(words in error["message"] for error in check(f"skill a {{ {inside} }}")["errors"])


@pytest.mark.parametrize(
    "inside",
    [
        "reply: " + "{a:" * 39 + "1" + "}" * 39,
        "if true { " * 39 + "}" * 39,
        " else ".join(f"if 1 == {n} {{ set x = {n} }}" for n in range(2000)),
        "reply: " + " and ".join(["1 < 2"] * 2000),
        "set a0 = 1 " + " ".join(f"set a{n + 1} = [a{n}, {{ b: a{n} }}]" for n in range(2000)),
    ],
    ids=["objects", "blocks", "else if", "and", "doubling"],
)
def test_source_within_the_limits_compiles_however_long_its_chains(check, inside):
    assert check(f"skill a {{ {inside} }}")["errors"] == []


@pytest.mark.parametrize(
    ("released", "meaning", "warnings"),
    [
        ("reply: { a: 1, b: 2, a: nowhere, a: 3 }", "reply: { a: 3, b: 2 }", 2),
        ("output: n (integer) output: n (list) from not", "output: n (list) from not", 1),
        ("reply: 1 // One\n reply: [2,]", "reply: [1, [2]]", 0),
        ("reply: not reply: not.if", "reply: [(not), not.if]", 0),
        ("for for in not max 1 { }", "for for in (not) max 1 { }", 0),
        ("reply: not for in in not max 1 { }", "for in in (not) max 1 { } reply: (not)", 0),
        ("input: step (file) = null", "input: step (file)", 0),
    ],
)
def test_the_first_releases_workflows_mean_the_same(check, released, meaning, warnings):
    old, new = (check(f"skill a {{ input: not (list) {text} }}") for text in (released, meaning))
    assert (old["errors"], len(old["warnings"])) == ([], warnings)
    assert old["graph"] == new["graph"]


def compiles_or_says_where(source):
    try:
        Compiler({}, {})(source)
    except BadWorkflow as error:
        lines = re.split("\r\n|\r|\n", source)
        for fault in error.faults:
            assert 1 <= fault.column <= len(lines[fault.line - 1]) + 1, source
            assert fault.suggestion, source


@settings(derandomize=True, deadline=None)
@given(st.text() | st.text().map("skill a {{ {} }}".format))
def test_no_text_crashes_it(source):
    compiles_or_says_where(source)


def test_no_mistyped_workflow_crashes_it():
    chance, pieces = random.Random(7), re.findall(r"\w+|\s+|.", EVERYTHING)
    strangers = [*pieces, *"'`“\\;$\r\t\ud800", "/*", "1e999", "9" * 5000, '"\\u12', 'f"{']
    for _ in range(400):
        mistyped = list(pieces)
        for _ in range(chance.randint(1, 5)):
            start = chance.randrange(len(mistyped))
            end = start + chance.choice([0, 1, 1, 8])
            mistyped[start:end] = chance.choices(strangers, k=chance.randint(0, 2))
        compiles_or_says_where("".join(mistyped))


def test_what_is_written_reads_back_as_the_same_workflow():
    for seed in range(200):
        source = write(workflow := Scribbler(seed).workflow(), "Saved\r\nfrom a chat }")
        assert parse(source) == workflow, source
        compiles_or_says_where(source)


def test_it_is_written_as_a_person_would_lay_it_out():
    assert write(parse(" ".join(EVERYTHING.split()))) == EVERYTHING
