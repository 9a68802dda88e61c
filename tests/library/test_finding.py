"""Which skills a repository holds, and what each brings with it."""

import json

import pytest

from dabhand.skills.contents import Layout
from tests.harness.intake import Dock, names, skill
from tests.harness.library import archive

MIT = "Copyright A. Author\n\nPermission is hereby granted, free of charge, to any person."
REPOSITORY = {
    "README.md": "See [the others](skills/other/SKILL.md) and docs/unused.md.",
    "docs/unused.md": "Unused",
    "docs/style guide.md": "Use [these words](words.md).",
    "docs/words.md": "Words",
    "data/a.csv": "a",
    "data/b.csv": "b",
    "lib/money.py": "import rounding\nRATES = Path(__file__).parent.parent / 'data' / 'a.csv'",
    "lib/rounding.py": "",
    "lib/unused.py": "",
    "core/__init__.py": "",
    "core/dates.py": "",
    "web/index.js": "require('./format')",
    "web/format.js": "",
    "skills/other/SKILL.md": skill("other", "Run scripts/go.sh. See ../third/SKILL.md."),
    "skills/other/scripts/go.sh": "",
    "skills/third/SKILL.md": skill("third", "See ../../docs/unused.md."),
}
DATA = ["data/a.csv", "data/b.csv"]
MONEY = ["data/a.csv", "lib/money.py", "lib/rounding.py"]
STYLE = ["docs/style guide.md", "docs/words.md"]


@pytest.fixture
def found(tmp_path):
    with Dock(tmp_path) as dock:
        yield lambda files: dock.receive(
            archive({f"tools-main/{at}": one for at, one in files.items()})
        )


def called(name, shipment):
    return next(one for one in shipment.candidates if one.skill.name == name)


@pytest.mark.parametrize(
    ("file", "text", "reached"),
    [
        ("notes.md", "See [the README](../../README.md) and [the top](../..).", ["README.md"]),
        ("notes.md", "See [it](../../docs/style%20guide.md#tone).", STYLE),
        ("references/notes.md", "Open `../../../docs/style guide.md`.", STYLE),
        ("references/notes.md", "Run `cat ${SKILL_DIR}/../../data/*.csv`.", DATA),
        ("notes.md", r"Open ..\..\data\b.csv.", ["data/b.csv"]),
        ("notes.md", "Run `python ${CLAUDE_PLUGIN_ROOT}/lib/money.py`.", MONEY),
        (
            "notes.md",
            "First read ../other/SKILL.md.",
            ["skills/other/SKILL.md", "skills/other/scripts/go.sh", "skills/third/SKILL.md"],
        ),
        ("go.py", 'open(Path(__file__).resolve().parents[2] / "data" / "a.csv", "r")', DATA[:1]),
        (
            "s/go.py",
            "HERE = Path(__file__).parent\nTOP = HERE.parent.parent.parent\nf'{TOP}/data'",
            DATA,
        ),
        ("go.py", 'os.path.join(\n  os.path.dirname(__file__),\n  "..", "..", "data",\n)', DATA),
        (
            "go.py",
            "sys.path.insert(0, dirname(dirname(dirname(abspath(__file__)))))\n"
            "from core.dates import x",
            ["core/__init__.py", "core/dates.py"],
        ),
        ("go.py", 'sys.path.append("../../lib")\nimport money', [*MONEY, "lib/unused.py"]),
        ("go.py", 'os.path.join(os.environ["CLAUDE_PLUGIN_ROOT"], "data", "b.csv")', DATA[1:]),
        (
            "go",
            '#!/bin/sh\nTOP="$(cd "$(dirname "$0")/../.." && pwd)"\ncat "$TOP/data/b.csv"',
            DATA[1:],
        ),
        ("go.py", 'Path(os.environ["SKILL_DIR"], "..", "..", "data", "b.csv")', DATA[1:]),
        ("s/go.py", 'Path(sys.argv[0]).parents[3].joinpath("data")', DATA),
        ("go.js", "require('../../web/index')", ["web/format.js", "web/index.js"]),
        ("go.js", "read(path.join(__dirname, '..', '..', 'data', 'a.csv'))", DATA[:1]),
        ("s/go.py", 'OUT = Path(__file__).parent.parent / "out"\nprint("Wait...", "data")', []),
    ],
)
def test_what_a_skill_reaches_comes_with_it(found, file, text, reached):
    own = {"skills/late/SKILL.md": skill("late"), f"skills/late/{file}": text}
    late = called("late", found(REPOSITORY | own))
    outside = [path for path in late.contents.files if path.startswith("../")]
    assert (
        sorted(path.replace("../../", "").replace("../", "skills/") for path in outside) == reached
    )
    assert late.warnings == []


@pytest.mark.parametrize("start", ["from", "import", "__file__", "'..'", "../"])
def test_a_script_of_endless_spaces_does_not_stall_the_search(found, start):
    assert found({"SKILL.md": skill("late"), "go.py": start + " " * 500_000}).candidates


def test_its_layout_has_room_for_what_it_reaches(found):
    bodies = {"a": "Nothing.", "b": "../a/SKILL.md", "c": "${CLAUDE_PLUGIN_ROOT}/skills/c/SKILL.md"}
    shipment = found(
        {f"skills/{name}/SKILL.md": skill(name, body) for name, body in bodies.items()}
    )
    assert [one.contents.layout for one in shipment.candidates] == [
        Layout(),
        Layout(within="b"),
        Layout(within="skills/c", plugin_root="../.."),
    ]
    assert list(shipment.candidates[2].contents.files) == ["SKILL.md"]


def test_a_reference_that_cannot_be_met_is_a_warning(found):
    body = "See ../gone.md, ../../../../above.md, ${CLAUDE_PLUGIN_ROOT}/x.py and ../many/."
    many = {f"many/{number}/SKILL.md": skill(f"s{number}") for number in range(4)}
    late = called("late", found({"late/SKILL.md": skill("late", body), **many}))
    assert list(late.contents.files) == ["SKILL.md"]
    missing, too_much = late.warnings
    assert "../gone.md, ../../../../above.md and ${CLAUDE_PLUGIN_ROOT}/x.py" in missing
    assert "../many" in too_much


def test_copies_for_several_agents_are_one_skill_and_namesakes_are_not(found):
    copies = {
        f"{at}/late/SKILL.md": skill("late") for at in (".claude/skills", ".agents", "skills")
    }
    shipment = found({**copies, "old/late/SKILL.md": skill("late", "Other steps.")})
    assert [one.origin.path for one in shipment.candidates] == ["old/late", "skills/late"]
    assert shipment.notes == ["Passed over 2 duplicates of its skills."]


def test_a_packed_skill_beside_others_is_found_unless_it_is_a_copy(found):
    stale, new = archive({"SKILL.md": skill("late", "Old.")}), archive({"SKILL.md": skill("new")})
    files = {"late/SKILL.md": skill("late"), "dist/late.skill": stale, "dist/new.skill": new}
    shipment = found({**files, "late/sample.zip": archive({"SKILL.md": skill("sample")})})
    assert [one.origin.path for one in shipment.candidates] == ["dist/new.skill", "late"]


def test_a_marketplace_tells_each_skills_plugin_and_what_is_left_out(found):
    plugins = [
        {"name": "billing", "source": "./plugins/billing"},
        {"name": "writing", "source": "./", "skills": ["./custom/letters"], "license": "ISC"},
        {"name": "drawing", "source": "./", "skills": "./custom/charts"},
        {"name": "far", "source": {"source": "url", "url": "https://git.example/far.git"}},
        {"name": "hooked", "source": "./plugins/hooked"},
    ]
    shipment = found(
        {
            ".claude-plugin/marketplace.json": json.dumps({"plugins": plugins}),
            "custom/letters/SKILL.md": skill("letters"),
            "custom/charts/SKILL.md": skill("charts"),
            "plugins/hooked/.claude-plugin/plugin.json": "{not JSON",
            "plugins/billing/.claude-plugin/plugin.json": '{"name": "billing", "version": "1.2"}',
            "plugins/billing/.mcp.json": '{"mcpServers": {"ledger": {"command": "ledger"}}}',
            "plugins/billing/hooks/hooks.json": '{"hooks": {"SessionStart": []}}',
            "plugins/billing/commands/chase.md": "Chase",
            "plugins/billing/agents/clerk.md": "Clerk",
            "plugins/billing/bin/sum.sh": "#!/bin/sh",
            "plugins/billing/deep/er/late/SKILL.md": skill(
                "late", "${CLAUDE_PLUGIN_ROOT}/bin/sum.sh"
            ),
        }
    )
    assert names(shipment.candidates) == ["charts", "late", "letters"]
    assert [one.plugin.name for one in shipment.candidates] == ["drawing", "writing", "billing"]
    late = called("late", shipment)
    assert (late.plugin.version, late.plugin.mcp_servers) == ("1.2", ["ledger"])
    assert late.plugin.left_out == [
        "The plugin's hooks (SessionStart) are never run.",
        "The plugin's commands (chase) are not imported.",
        "The plugin's agents (clerk) are not imported.",
    ]
    assert late.contents.layout == Layout(within="deep/er/late", plugin_root="../../..")
    assert late.contents.files["../../../bin/sum.sh"].executable
    assert called("letters", shipment).licence.name == "ISC"
    for said in ("kept elsewhere: far", "plugin.json is not valid JSON", "no skills: hooked"):
        assert said in " ".join(shipment.notes)


def test_a_licence_is_its_own_or_the_nearest_above(found):
    apache = "Apache License\n  Version 2.0, January 2004"
    shipment = found(
        {
            "LICENSE": MIT,
            "a/SKILL.md": skill("a"),
            "b/SKILL.md": skill("b"),
            "b/LICENSE.txt": apache,
            "c/SKILL.md": skill("c").replace("name:", "license: Proprietary\nname:"),
            "d/SKILL.md": skill("d").replace("name:", "license: MIT License\nname:"),
        }
    )
    assert [(one.licence.name, one.licence.text) for one in shipment.candidates] == [
        ("MIT", MIT),
        ("Apache-2.0", apache),
        ("Proprietary", None),
        ("MIT License", MIT),
    ]
