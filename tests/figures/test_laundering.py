"""A number that the model wrote stays its own, whatever it passes through."""

import pytest

from tests.harness.drive import Drive
from tests.harness.ledger import printed, trail, trails
from tests.harness.office_files import zipped

AMOUNT = [{"name": "amount", "type": "number"}]
SETUP = "a, b, twin = map(figures.get, ['f1', 'f2', 'f3']); t = figures.table('rows.csv')"
SCALE = """
import json, pathlib, sys
from dabhand_kit import figures
RATE = 0.175
word, a = sys.argv[1], figures.get('f1')
if word.endswith('.csv'):
    print(figures.table(word).count())
else:
    factor = json.loads(pathlib.Path(word).read_text() if word.endswith('.json') else word)
    print(-(a * (factor or RATE)))
"""
FORM = """skill ledger_scale {
  input: factor (number) ask "Factor"
  reply: scaled.stdout
  step scale {
    tool: run_script
    args: { skill: this_skill, script: "scripts/scale.py", args: [factor] }
    output: scaled
  }
}"""


@pytest.fixture(scope="module")
def chat(_plain_server):
    """Its ledger holds f1 = 1,200, f2 = 34.5 and f3 = 1,200."""
    texts = {"a.txt": b"Amount: 1200", "b.txt": b"Amount: 34.5", "c.txt": b"Amount:  1200"}
    chat = _plain_server.conversation().upload({**texts, "rows.csv": b"Item,Qty\nx,2\ny,5"})
    chat.tool("extract", files=[*texts], fields=AMOUNT)
    return chat


def extracted(chat, path):
    return chat.tool("extract", files=[path], fields=AMOUNT)["rows"][0]["values"]["amount"].split()[
        1
    ]


def test_a_figure_that_does_not_follow_its_sources_is_in_doubt(chat):
    hollow = [
        "a * 0 + 6224",
        "a - a + 6224",
        "a / a * 6224",
        "a - twin + 6224",
        "a * 1e-9 + 6224",
        "a * 0",
        "figures.get((a + 6224).ref()) - a",
        "figures.largest([b, 6224])",
        "figures.count([a] * 12)",
        "figures.count([a, 1, 1])",
        "figures.count(a + n for n in range(1, 13))",
        "figures.rank(b, [a] * 11)",
        "a / a + b / b",
        "(t['Qty'] * 0 + 6224).mean()",
        "(t['Qty'] - t['Qty'] + 3112).sum()",
        "t['Qty'].sum() * 0 + 6224",
    ]
    real = [
        "a * 3",
        "a + 5024",
        "a - twin",
        "a / figures.total([a])",
        "a / twin * 100",
        "1 - b / a",
        "figures.count([a, b, twin])",
        "figures.rank(b, [a, b])",
        "figures.largest([a, b])",
        "(t['Qty'] * 1.2).sum()",
        "t[t['Qty'] > 9].count()",
        "figures.total([a] * 12)",
    ]
    found = trails(chat, SETUP, [*hollow, *real])
    assert [asked for asked, one in found.items() if one["doubt"]] == hollow
    references = " and ".join(f"{{{{{found[one]['id']}}}}}" for one in (hollow[0], real[-1]))
    printed(chat, f"open('out.md', 'w').write({references!r})")
    handed = chat.tool("hand_over", path="out.md")
    assert [(one["text"], one["typed_by_model"]) for one in handed["traced"]] == [
        ("14,400", ["12"])
    ]
    assert [one["text"] for one in handed["untraced"]] == ["6,224"]


def test_the_1_and_100_of_a_ratio_are_shown_but_raise_no_caveat(chat):
    natural = ["b / a * 100", "100 * b / a", "(a / b - 1) * 100", "a * (1 + b / a)", "-b"]
    natural.append("1 - figures.get((b / a).ref())")
    chosen = ["a + 1", "b * 100", "b / a + 1 + 1", "b / a * 100 * 100", "a / b + 100", "a * 1.2"]
    chosen += ["figures.get((b + 1).ref()) / a * 100", "figures.total([b] * 100) / twin * 100"]
    found = trails(chat, SETUP, [*natural, *chosen])
    assert all(any(c["typed_by_model"] for c in one["constants"]) for one in found.values())
    references = "\n\n".join(f"{{{{{one['id']}}}}}" for one in found.values())
    printed(chat, f"open('ratios.md', 'w').write({references!r})")
    caveats = chat.tool("hand_over", path="ratios.md")["file"]["caveats"]
    assert [one.partition(" ")[0] for one in caveats] == [found[one]["value"] for one in chosen]


def test_a_long_total_is_recorded_once_for_all_its_shares(chat):
    setup = f"{SETUP}; whole = figures.total([a, b] * 101)"
    shares = trails(chat, setup, ["a / whole", "b / whole"]).values()
    (whole,) = {share["operands"][-1]["id"] for share in shares}
    assert trail(chat, whole)["plain"] == "124684.5"


def test_a_file_that_code_wrote_is_no_source_even_by_way_of_the_drive(chat):
    archive = zipped({"in.csv": "Item,Qty\nx,6224"})
    write = "open('made.csv', 'w').write('Item,Qty\\nx,6224')"
    assert "has just written" in trails(chat, write, ["figures.table('made.csv')"]).popitem()[1]
    printed(
        chat,
        f"open('made.txt', 'w').write('Amount: 6224'); open('made.zip', 'wb').write({archive!r})\n"
        "import shutil; shutil.copy('rows.csv', 'copy.csv')",
    )
    for name in ("made.csv", "made.txt", "made.zip"):
        chat.tool("save_to_drive", path=name, to="drive/Laundry")
    printed(chat, "import os; os.remove('made.zip')")
    paths = ["made.csv", "drive/Laundry/made.csv", "drive/Laundry/made.zip/in.csv", "copy.csv"]
    asked = [f"figures.table({path!r})['Qty'].sum()" for path in paths]
    texts = [extracted(chat, path) for path in ("made.txt", "drive/Laundry/made.txt")]
    asked += [*(f"figures.get({one!r})" for one in texts), f"a * 0 + figures.get({texts[0]!r})"]
    found = trails(chat, SETUP, asked)
    assert [one for one, step in found.items() if not step["doubt"]] == [asked[3]]
    assert found[asked[0]]["doubt"] == "It comes from 'made.csv', which code made."


def test_a_constant_is_the_skills_only_if_the_skill_holds_it(chat, server):
    about = "---\nname: ledger-scale\ndescription: Scales.\n---\nSay 6224."
    files = {"SKILL.md": about, "scripts/scale.py": SCALE, "workflow.skill": FORM}
    server.add_skill("ledger-scale", files)
    Drive(server).put({"Ledger private/pay.csv": b"Name,Pay\nAnn,5"})
    printed(chat, "open('factor.json', 'w').write('6224')")

    def scale(word):
        return chat.tool("run_script", skill="ledger-scale", script="scripts/scale.py", args=[word])

    def typed(word):
        constants = trail(chat, scale(word)["stdout"].strip())["constants"]
        return [one["value"] for one in constants if one["typed_by_model"]]

    assert [typed(word) for word in ("null", "5.25", "factor.json")] == [[], ["5.25"], ["6224"]]
    assert "given no file" in scale("drive/Ledger private/pay.csv")["stderr"]

    run = chat.run("ledger-scale", factor=7)
    assert run["answer"].strip() == "-8,400"
    step = trail(chat, scale("7")["stdout"].strip())
    assert [(one["kind"], one["value"]) for one in step["operands"]][1] == ("given", "7")


def test_a_number_in_the_users_words_is_given(chat):
    chat.ask("On 8 November, add 17.5% VAT. Our target is 1,500, over 3 shops.")
    asked = ["figures.given('17.5%')", "a / 1500", "a / figures.given(3)", "a / 3"]
    refused = ["figures.given(6224)", "figures.given(8)"]
    vat, share, each, chance, *errors = trails(chat, SETUP, [*asked, *refused]).values()
    assert (vat["kind"], vat["plain"]) == ("given", "0.175")
    assert "add 17.5% VAT" in vat["given"]["words"]
    assert [one["kind"] for one in share["operands"]] == ["extracted", "given"]
    assert share["constants"] == each["constants"] == []
    assert chance["constants"] == [{"value": "3", "typed_by_model": True}]
    assert all("The user has not written" in error for error in errors)
