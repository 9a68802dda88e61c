import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dabhand.models.model import ToolSpec
from dabhand.models.sieve import Sieve

TEXT, NUMBER = {"type": "string"}, {"type": "integer"}
TOOLS = [
    ToolSpec("read_file", "", {"properties": {"path": TEXT, "offset": NUMBER}}),
    ToolSpec("list_files", "", {"properties": {}}),
]
GIVEN = {"path": "2026", "offset": 5}
ARGS = json.dumps(GIVEN)
CALL = f'{{"name": "read_file", "arguments": {ARGS}}}'
READ = ("read_file", GIVEN)
XML = "<parameter=path>\n2026\n</parameter>\n<parameter=offset>\n5\n</parameter>"
PAIRS = "<arg_key>path</arg_key><arg_value>2026</arg_value><arg_key>offset</arg_key>"


def sift(text, step):
    """What was shown, and the calls."""
    sieve = Sieve(TOOLS)
    shown = "".join(sieve.feed(text[at : at + step]) for at in range(0, len(text), step))
    rest, calls = sieve.end()
    assert shown + rest == sieve.text
    return sieve.text, calls


@pytest.mark.parametrize(
    "written",
    [
        CALL,
        f"\n```json\n{CALL}\n```\n",
        f"[{CALL}]",
        CALL.replace("arguments", "parameters").replace('"', "'"),
        json.dumps({"type": "function", "function": {"name": "read_file", "arguments": ARGS}}),
        f"<tool_call>\n{CALL}\n</tool_call>",
        f"<tool_call>{CALL}",
        f"<tool_call>{CALL}</tool_call>The file says that sales rose.",
        f"<|python_tag|>{CALL}<|eom_id|>",
        f"[TOOL_CALLS] [{CALL}]",
        f"[TOOL_CALLS]read_file[ARGS]{ARGS}",
        f"<function=read_file>{ARGS}</function>",
        f"<tool_call>\n<function=read_file>\n{XML}\n</function>\n</tool_call>",
        f"<tool_call>read_file\n{PAIRS}<arg_value>5</arg_value></tool_call>",
        '[read_file(path="2026", offset=5)]',
        '```tool_code\nread_file(path="2026", offset=5)\n```',
        f"<think>I could use <tool_call>.</think>\n\n{CALL}",
    ],
)
def test_each_usual_form_is_a_call_and_none_of_it_is_shown(written):
    for step in (1, 3, 7, len(written)):
        assert sift(written, step) == ("", [READ])


@pytest.mark.parametrize(
    ("written", "shown", "calls"),
    [
        (f"A [1] < B.<tool_call>{CALL}</tool_call>", "A [1] < B.", [READ]),
        (f"<tool_call>{CALL}</tool_call>\n" * 2, "", [READ, READ]),
        (f"{CALL}; {CALL}", "", [READ, READ]),
        ("<function=list_files>\n</function>", "", [("list_files", {})]),
        ('<tool_call>{"name": "list_files"}</tool_call>', "", [("list_files", {})]),
        (f"<tool_call>{CALL[:-8]}", "", [("read_file", None)]),
        (CALL[:-1], "", [("read_file", None)]),
        (f"<function=read_file>{XML[:-14]}", "", [("read_file", None)]),
        (f"<tool_call>{CALL.replace('read_', 'no_')}", "", [("no_file", GIVEN)]),
        ("<think>Hm.</think>\n\nHello.", "Hello.", []),
    ],
)
def test_several_calls_faulty_ones_and_words_round_them(written, shown, calls):
    for step in (1, 4, len(written)):
        assert sift(written, step) == (shown, calls)


@pytest.mark.parametrize(
    "answer",
    [
        '{"name": "Ada", "arguments": {"for": 3}}',
        '{"name": "read_file", "size": 12}',
        '{"name": "read_file", "description": "Reads.", "parameters": {"type": "object"}}',
        '```json\n{"tickets": 1204}\n```',
        f"A call looks like this:\n```json\n{CALL}\n```",
        f"```json\n{CALL}\n```\nThat is how a call looks.",
        f"Write `<tool_call>{CALL}</tool_call>`.",
        f"Like so:\n```\n<tool_call>{CALL}</tool_call>\n```",
        f"The file says:\n> <tool_call>{CALL}</tool_call>",
        "Some models write <tool_call> and then JSON.",
        'read_file(path="a") is how.',
        "[]",
        "[TOOL",
        "[" * 3000,
    ],
)
def test_an_answer_that_only_shows_such_things_is_an_answer(answer):
    for step in (1, 4, len(answer)):
        assert sift(answer, step) == (answer, [])


@pytest.mark.parametrize("start", ["Hello", '{"tickets": 1', "```python\nimport", "[1] says a < b"])
def test_plain_words_are_not_held_back(start):
    assert Sieve(TOOLS).feed(start) == start


_BITS = [
    "<tool_call>",
    "</tool_call>",
    CALL,
    "```",
    "`",
    "\n",
    " ",
    "{",
    "[",
    "<",
    "a",
    "<function=",
]


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.lists(st.sampled_from(_BITS), min_size=1, max_size=8).map("".join), st.integers(1, 9))
def test_where_the_stream_is_cut_makes_no_difference(text, step):
    shown, calls = sift(text, step)
    assert (shown, calls) == sift(text, len(text))
    assert calls or shown == text.lstrip()
