import pytest

from tests.harness.dabhand import skill_md

ADDING = """skill adding {
  input: a (integer)  input: b (integer) = 1  input: month (month, optional)
  output: sum (integer) from added.data.sum
  step add { tool: run_script args: { skill: this_skill, script: "add.py" } output: added }
}"""
NEEDS = "capabilities:\n  network: [api.example.com]\n  secrets: [KEY]\n  drive: {write: [Sums]}"


def calling(name, *others):
    steps = " ".join(f"step s{n} {{ skill: {other} }}" for n, other in enumerate(others))
    return f"skill {name} {{ {steps} }}"


def add(server, name, source, more=""):
    server.add_skill(name, {"SKILL.md": skill_md(name, more=more), "workflow.skill": source})


def messages(found):
    return [error["message"] for error in found["errors"]]


@pytest.mark.parametrize(
    ("rest", "words"),
    [
        ("}", "needs the argument 'a'"),
        ('args: { a: "x" } }', "must be a whole number"),
        ("args: { a: 1, c: 2 } }", "no argument 'c'"),
        ('args: { a: 1, month: "May" } }', "written like 2026-11"),
        ("args: { a: 1, b: null } output: r } reply: r.summ", "Did you mean 'sum'?"),
        ("args: { a: 1 } output: r } output: s (string) from r.sum", "must be text"),
    ],
)
def test_a_called_skills_inputs_and_outputs_are_checked(server, check, rest, words):
    add(server, "add-up", ADDING)
    [message] = messages(check(f"skill a {{ step s {{ skill: add_up {rest} }}"))
    assert words in message


def test_a_skill_that_cannot_be_called_is_explained(server, check):
    add(server, "broken", "skill broken {\n step s { tool: nothing } }")
    unknown, plain, broken = messages(check(calling("a", "helo-world", "docx", "broken")))
    assert "Did you mean 'hello-world'?" in unknown
    assert "has no workflow.skill" in plain
    assert "line 2: There is no tool 'nothing'" in broken


def test_recursion_is_refused_with_its_cycle(server, check):
    add(server, "b", calling("b", "c"))
    add(server, "c", calling("another_heading", "not-installed"))
    for source, cycle in [
        (calling("not_installed", "b"), "not-installed → b → c → not-installed"),
        (calling("a", "a"), "a → a"),
        (calling("a", "this_skill"), "a → a"),
        ("skill a { step s { tool: list_files fallback: { skill: a } } }", "a → a"),
    ]:
        assert f"recursion: {cycle}." in messages(check(source))[0]

    add(server, "c", calling("another_heading", "b"))
    assert "recursion: b → c → b." in messages(check(calling("a", "b")))[0]
    problems = server.get("/status")["skill_problems"]
    assert ["recursion" in problem["message"] for problem in problems] == [True, True]


def test_a_skill_may_call_the_bundled_one_that_it_shadows(check):
    assert messages(check(calling("hello_world", '"bundled:hello-world"'))) == []


def test_calls_are_bounded_in_depth_and_in_number(server, check):
    for n in range(9):
        add(server, f"deep-{n}", calling("x", *[f"deep-{n - 1}"] * bool(n)))
        add(server, f"wide-{n}", calling("x", *[f"wide-{n - 1}"] * 20 * bool(n)))
    assert messages(check(calling("a", "deep-7", "wide-3", "wide-3"))) == []
    assert "more than 8 deep" in messages(check(calling("a", "deep-3", "deep-8")))[0]
    assert "more than 100,000 steps" in messages(check(calling("a", "wide-7")))[0]


def test_permissions_are_those_of_every_branch_fallback_skill_and_script(server, check):
    add(server, "adding", ADDING, NEEDS)
    found = check(
        """skill a {
          if false { step s { skill: adding args: { a: 1 } } }
          step t { tool: ask_user args: { question: "?" }
            fallback: { tool: llm_summarizer args: { text: "a" } } }
        }"""
    )
    script = ["code", "drive:write:Sums", "filesystem:read", "filesystem:write"]
    assert found["permissions"] == [*script, "model", "network:api.example.com", "secret:KEY"]
    assert "secret:KEY" in check(ADDING.replace("this_skill", '"adding"'), skill="a")["permissions"]
    assert "secret:KEY" not in check(ADDING, skill="a")["permissions"]
    assert "skill:any" in check(ADDING.replace("this_skill", "month"))["permissions"]
    assert check("skill a { }")["permissions"] == []
