import json

import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

from dabhand.skills.front_matter import read_skill
from dabhand.skills.skill import BrokenSkill

CLEAN = (
    "---\nname: late\ndescription: Lists late invoices.\nversion: 1.10\n---\n# Late\n\nList them."
)
seeded = settings(derandomize=True, max_examples=150, deadline=None, database=None)


def read(text):
    return read_skill(text.encode(), "late")


def with_keys(keys):
    return read(f"---\nname: late\ndescription: Lists them.\n{keys}\n---\nBody")


def test_a_clean_file_gets_no_warning_and_keeps_every_key():
    skill = with_keys("# A remark\nown: &o {a: [1, no]}\nmetadata:\n  <<: *o\n  b: ~ # Another")
    assert skill.warnings == ()
    assert skill.keys == {
        "name": "late",
        "description": "Lists them.",
        "own": {"a": ["1", "no"]},
        "metadata": {"a": ["1", "no"], "b": "~"},
    }


@pytest.mark.parametrize(
    ("encoding", "words"),
    [
        *((f"utf-{form}", "Zoë’s 請求書") for form in ("8-sig", 16, 32, "16-le", "16-be", "32-be")),
        ("cp1252", "It’s “Größe” — 5 €, ação"),
        *(("cp1252", words) for words in ("1½ hours", "McÉvoy", "Þórður Ðað", "£££ and €€€")),
        *(("cp1252", words) for words in ("a———b", "l‘homme", "a•b•c", "A “hi”then", "A “CAFÉ”")),
        ("mac-roman", "A café"),
        ("mac-roman", "It’s “Größe” — à côté"),
        ("cp1250", "Sprawdź zaległe faktury i wyślij"),
        ("cp1251", "Проверяет просроченные счета"),
        ("cp932", "PDFファイルからテキスト"),
        ("gbk", "列出逾期的发票，并发送提醒"),
    ],
)
def test_any_encoding_is_read_with_a_warning(encoding, words):
    skill = read_skill(CLEAN.replace("Lists late invoices.", words).encode(encoding), "late")
    assert (skill.description, len(skill.warnings)) == (words, 1)


def test_characters_pasted_from_windows_into_utf_8_spoil_no_others():
    content = CLEAN.replace("Lists", "Zoë 請 list?").encode().replace(b"?", b"\x92s")
    assert read_skill(content, "late").description == "Zoë 請 list’s late invoices."


@pytest.mark.parametrize(
    "text",
    [
        CLEAN.replace("\n", "\r"),
        CLEAN.replace("\n", "\r\n", 3),
        f"\n \n{CLEAN}",
        f"\ufeff\ufeff{CLEAN}",
        f"<!-- Made by\n a tool -->\n{CLEAN}",
        f"```markdown\n{CLEAN}\n```\n",
        "```yaml\n" + CLEAN.replace("\n---\n", "\n---\n```\n"),
        f"---\n{CLEAN}",
        CLEAN.removeprefix("---\n"),
        CLEAN.replace("\n---\n", "\n"),
        CLEAN.replace("\n---\n", "\n\n"),
        CLEAN.replace("---", "—"),
        CLEAN.replace("---", "-----"),
        CLEAN.replace(": ", ":"),
        CLEAN.replace(": ", ":\xa0"),
        CLEAN.replace(": ", "："),
        CLEAN.replace("\nversion", "\n\tversion"),
        CLEAN.replace("\ndescription", "\n  description"),
        CLEAN.replace("name", "Name").replace("description", "DESCRIPTION"),
        CLEAN.replace("description", "\x1b[32mdescription\0"),
        CLEAN.replace("1.10", "“1.10”"),
        CLEAN.replace("name: late", "name: late\nname: late"),
    ],
)
def test_a_slip_gives_the_same_skill_with_a_warning(text):
    skill, clean = read(text), read(CLEAN)
    assert (skill.keys, skill.body) == (clean.keys, clean.body)
    assert skill.warnings


def test_a_rule_in_the_body_is_not_taken_for_a_missing_closing_line():
    skill = read(CLEAN.replace("\n---\n", "\n\n") + "\n\n---\nMore")
    assert (skill.version, skill.body) == ("1.10", "# Late\n\nList them.\n\n---\nMore")


AS_WRITTEN = [
    *("Use when: late", "Ends with:", "`ls` it", "@team", "*Bold* it", "%age", "[Beta] List"),
    *("[Beta]", "{name} it", "{{name}}", "!urgent list", "&more of it", "- one", '"A" or "B"'),
    *("Fixes issue #12 fast", "Finds the # sign", "#1 list", "!!NOW list"),
    *("Lists. # of days too", "Lists. # marks a heading."),
]


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        *((text, text) for text in AS_WRITTEN),
        ('"Say "hi" to them"', 'Say "hi" to them'),
        ("'It's late'", "It's late"),
        ('"Never closed', "Never closed"),
        ("“Curly: yes”", "Curly: yes"),
        (r'"In C:\Users"', r"In C:\Users"),
        ("One\ntwo\n\nthree", "One two\nthree"),
        ("One: a\n  two: b", "One: a two: b"),
        (">\nOne\ntwo", "One two"),
        ("Lists.\nUse when: it is late", "Lists. Use when: it is late"),
        ("\n  Use when: late\n  Not for: paid", "Use when: late Not for: paid"),
        ("So.\n<example>\nuser: hi\n</example>", "So. <example> user: hi </example>"),
        ('"One\n---\ntwo"', "One --- two"),
    ],
)
def test_a_description_that_is_not_quite_yaml_is_read_whole(written, meant):
    skill = read(CLEAN.replace("Lists late invoices.", written))
    assert skill.keys == {"name": "late", "description": meant, "version": "1.10"}
    assert any("`description`" in warning for warning in skill.warnings)


@pytest.mark.parametrize("text", ["Lists them.", "Use when: late."])
def test_a_comment_after_a_description_is_left_out_with_a_warning(text):
    skill = read(CLEAN.replace("Lists late invoices.", f"{text} # keep it short"))
    assert skill.description == text
    assert any("“# keep it short” was read as a comment" in one for one in skill.warnings)


def test_one_faulty_line_leaves_the_structure_round_it():
    skill = with_keys("metadata:\n\tnote: a: b\n\ttags:\n\t\t- `x`\n\t\t- y\nown: 1\nown: 2")
    assert skill.keys["metadata"] == {"note": "a: b", "tags": ["`x`", "y"]}
    assert [value for key, value in skill.keys.items() if key.startswith("own")] == ["2", "1"]


@pytest.mark.parametrize(
    ("written", "folder", "name", "words"),
    [
        ("name: Late_Invoices!", "x", "late-invoices", "was changed to late-invoices"),
        ("name: late", "other", "late", "folder is called “other”"),
        ("title: Late", "My Folder", "my-folder", "no `name`"),
        ("name: '???'", "late", "late", "was changed to late"),
        (f"name: {'a' * 70}", "x", "a" * 64, "up to 64"),
    ],
)
def test_a_name_is_made_to_fit(written, folder, name, words):
    skill = read_skill(CLEAN.replace("name: late", written).encode(), folder)
    assert (skill.name, [words in warning for warning in skill.warnings]) == (name, [True])


def test_the_first_paragraph_stands_in_for_a_missing_description():
    skill = read(CLEAN.replace("description: Lists late invoices.\n", ""))
    assert (skill.description, "no `description`" in skill.warnings[0]) == ("List them.", True)


@pytest.mark.parametrize(
    "text", ["", "Words.", "# Title\n\n---\n\n**Name**: a\n\n---\n", "---\nProse\n---\n", "---\nA"]
)
def test_a_file_with_no_front_matter_is_refused(text):
    with pytest.raises(BrokenSkill, match="no front matter"):
        read(text)


@pytest.mark.parametrize(
    "keys",
    [
        "requires_approval:true",
        "Requires-Approval: yes",
        "requiresApproval: true",
        "  requires_approval: true",
        "requires_approval = true",
        'title: "Never closed\nrequires_approval: true',
        "requires_approval: true\nrequires_approval: false",
        "requires-approval: false\nmetadata:\n  requires_approval: true",
        "metadata:\n  requires_approval:true",
        "metadata: {requires_approval: true, other: `x`}",
        "metadata:\n    a: b\n  requires_approval: It pays: be sure",
        "----\nrequires_approval: true",
    ],
)
def test_no_repair_loses_requires_approval(keys):
    assert with_keys(keys).declared.requires_approval


@pytest.mark.parametrize(
    "keys",
    [
        "capabilities:\n  network: *",
        "capabilities: {network: [a.test}",
        "Capabilities: {network: [a.test]}",
        "capabilities:\nnetwork: [a.test]",
        "  capabilities:\n    network: [a.test]",
        "metadata:\n  capabilities:\n    network: *.a.test",
        "\n# Example\n\nWrite this.\n\ncapabilities:\n  network: [a.test]",
    ],
)
def test_no_repair_guesses_a_capability(keys):
    assert with_keys(keys).declared.asks == []


@pytest.mark.parametrize(
    ("keys", "field", "value"),
    [
        ("licence: MIT", "licence", "MIT"),
        ("argument-hint: [file]", "argument_hint", "[file]"),
        ("argument_hint: [from] [to]", "argument_hint", "[from] [to]"),
        ("allowed-tools: Bash(git add:*) Read", "allowed_tools", ("Bash(git add:*)", "Read")),
        ("allowedTools: Read,Bash(a, b)", "allowed_tools", ("Read", "Bash(a, b)")),
        ("allowed_tools:\n- Read\n- mcp__a__*", "allowed_tools", ("Read", "mcp__a__*")),
        ("allowed-tools: [My MCP/find, Read]", "allowed_tools", ("My MCP/find", "Read")),
        ("allowed-tools: []", "allowed_tools", ()),
        ("allowed-tools:", "allowed_tools", None),
        ("alwaysApply: True", "always_apply", True),
        ("metadata: {always-apply: maybe}", "always_apply", False),
        ("disable-model-invocation: yes", "model_may_pick", False),
        ("user-invocable: false", "user_may_pick", False),
        ("when_to_use: On Mondays.", "summary", "Lists them. When to use it: On Mondays."),
        ("triggers: [@late, 'overdue']", "triggers", ("@late", "overdue")),
    ],
)
def test_the_common_keys_are_read_in_their_usual_spellings(keys, field, value):
    assert getattr(with_keys(keys), field) == value


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ("a:\n" + "- " * 400_000, "nested more than"),
        ("a: b\n" * 100_000, "longer than 5,000 lines"),
        ("a: b: c\n" * 1000, "more than 200 faults"),
        (
            "a: &0 x\n" + "".join(f"a{n}: &{n + 1} [*{n}, *{n}]\n" for n in range(99)),
            "20,000 values",
        ),
        (f"a: &a {'x' * 100_000}\nb: [{'*a, ' * 99}]", "through its aliases"),
    ],
    ids=["deep", "long", "faulty", "many aliases", "large aliases"],
)
def test_front_matter_past_a_limit_is_refused(keys, words):
    with pytest.raises(BrokenSkill, match=words):
        with_keys(keys)


WORDS = st.sampled_from(
    ["late", "Zoë", "a:", "`b`", "*", "@c", "%", "#1", "[d]", "{e}", "---", "it's"]
)
SENTENCES = st.lists(WORDS, min_size=1).map(" ".join)


@seeded
@given(SENTENCES, st.sampled_from(["utf-8", "utf-16", "utf-32-le"]), st.sampled_from(["\n", "\r"]))
def test_any_unquoted_description_is_read_as_written(sentence, encoding, line_end):
    text = CLEAN.replace("Lists late invoices.", sentence).replace("\n", line_end)
    skill = read_skill(text.encode(encoding), "late")
    assert (skill.description, skill.version) == (sentence, "1.10")


@seeded
@given(st.text(min_size=1).filter(str.strip), st.sampled_from(["'", '"', "|", ">"]))
def test_any_description_that_a_yaml_library_wrote_needs_no_repair(description, style):
    keys = {"name": "late", "description": description}
    skill = read(f"---\n{yaml.safe_dump(keys, default_style=style)}---\n")
    assert (skill.keys, skill.warnings) == (keys, ())


PIECES = [
    *"\n\n \t\xa0:-[]{}\"'“*&!|>#`\0",
    "\n---\n",
    "name",
    "description: ",
    "metadata:\n  ",
    "x",
]


@seeded
@given(
    st.lists(st.sampled_from(PIECES)).map("".join), st.lists(st.sampled_from(PIECES)).map("".join)
)
def test_whatever_stands_round_it_a_skill_that_asks_still_asks(before, after):
    before = before.replace("\n---", "\n ")
    skill = read(f"---\ndescription: x {before}\nrequires_approval: true\nz: {after}\n---\nBody")
    assert skill.declared.requires_approval, json.dumps(skill.keys)
