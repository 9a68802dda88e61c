"""Skills that were written for another agent."""

import pytest

from dabhand.skills.contents import Contents, SkillFile
from dabhand.skills.copies import Copies
from dabhand.skills.foreign.command_patterns import is_covered
from dabhand.skills.foreign.commands import with_full_paths
from dabhand.skills.foreign.variables import with_all
from dabhand.skills.front_matter import read_skill
from dabhand.skills.packages.venvs import without_venv
from dabhand.storage.blobs import Blobs
from tests.harness import library
from tests.harness.dabhand import LISTED, skill_md
from tests.harness.drive import Drive
from tests.harness.ledger import trail
from tests.harness.mcp_server import add_server, forget_servers, serving
from tests.harness.model import Say, call, in_turn
from tests.harness.site import Site

COUNT = (
    "import os, sys\nfrom traceback import words\n"
    "print(len(words(open(sys.argv[1]).read())), os.environ['CLAUDE_PLUGIN_ROOT'])\n"
)
IN_A_VENV = """cd "$(dirname "$0")"; [ -d ../.venv ] || python3 -m venv ../.venv
source ../.venv/bin/activate && ../.venv/bin/python count.py ../assets/sample.txt"""
PLUGIN = {
    "kit/.claude-plugin/plugin.json": '{"name": "kit"}',
    "kit/shared/style.md": "Be brief, says {baseDir}.",
    "kit/skills/docx/SKILL.md": skill_md(
        "docx",
        more="argument-hint: FILE",
        body="Count $ARGUMENTS with {baseDir}/scripts/count.py, by the Bash tool. Then use the "
        "xlsx skill, WebFetch and ${CLAUDE_PLUGIN_ROOT}/shared/style.md. Today: !`touch ran`",
    ),
    "kit/skills/docx/scripts/count.py": COUNT,
    "kit/skills/docx/scripts/traceback.py": "words = str.split",
    "kit/skills/docx/scripts/wrapped.sh": IN_A_VENV,
    "kit/skills/docx/package.json": '{"scripts": {"count": "python3 scripts/count.py"}}',
    "kit/skills/docx/scripts/hello": '#!/bin/bash\r\necho "hi $1 ${BASH_SOURCE[0]##*/}"\r\n',
    "kit/skills/docx/scripts/typed.ts": "let a: number = 1",
    "kit/skills/docx/assets/sample.txt": "one two three",
    "kit/skills/xlsx/SKILL.md": skill_md("xlsx"),
    "kit/skills/xlsx/notes.md": "The sibling's.",
}


def play(chat, model, text, *replies):
    """What the model was told after each of its calls."""
    model.script = in_turn(*replies, Say("Done."))
    assert chat.ask(text)["status"] == "done"
    return model.requests[-1].results


def system_prompt(model):
    return model.requests[-1].turns[0][1]


@pytest.mark.parametrize(
    ("text", "filled"),
    [
        ("Do $ARGUMENTS.", 'Do @"a b.pdf" $SKILL_DIR.'),
        ("$ARGUMENTS[1] then $ARGUMENTS[0]$ARGUMENTS[7]", "$SKILL_DIR then a b.pdf"),
        ("Review @$1, for $5 each.", "Review a b.pdf, for $5 each."),
        ("Move `$1` to $2.", "Move `a b.pdf` to $SKILL_DIR."),
        ("Move $0 to $1.", "Move a b.pdf to $SKILL_DIR."),
        ("It costs $1.", None),
        ("From $1 to $20.", None),
        ("Run `awk '{print $1}'`, or\n```sh\necho $1\n```", None),
        ("{baseDir}/a $SKILL_DIR/b ${CLAUDE_SKILL_DIR} {skill_path}/c", "/s/a /s/b /s /s/c"),
        ("`${baseDir}` $SKILL_DIRS {skill_path} {{ 7 * 7 }}", None),
    ],
)
def test_variables_are_replaced_once_and_prices_and_parameters_are_left(text, filled):
    folders = {"SKILL_DIR": "/s", "CLAUDE_SKILL_DIR": "/s"}
    assert with_all(text, folders, '@"a b.pdf" $SKILL_DIR', has_hint=True) == (filled or text)


@pytest.mark.parametrize(
    ("command", "is_allowed"),
    [
        ("git status", True),
        ("cd a && git log --format='%s; $(x)' 2>&1 | head -3", True),
        ("gh pr view 1 > out.txt", True),
        ("python3 /skills/a/scripts/x.py --all", True),
        ("gh repo view", False),
        ("gitk", False),
        ("git status; ls", False),
        ("git status\nls", False),
        ("git log | sh", False),
        ('git log "$(ls)"', False),
        ("git log <(ls)", False),
        ("git log #'\nls #'", False),
        ("cat a", False),
    ],
)
def test_every_part_of_a_command_must_fit_a_pattern(command, is_allowed):
    assert is_covered(command, ["git:*", "gh pr *", "python scripts/x.py:*"]) == is_allowed


@pytest.mark.parametrize(
    ("command", "adapted"),
    [
        ("python3 -m venv .venv && . .venv/bin/activate; ls", "true && true; ls"),
        (
            '"$HOME/venv/bin/pip" install -r requirements.txt',
            "pip install -r /skills/a/requirements.txt",
        ),
        ("ls ~/.claude/skills/a/assets/*.txt", "ls /skills/a/assets/*.txt"),
        (
            "cp assets/t.txt assets/t.txt; cat assets/t.txt",
            "cp /skills/a/assets/t.txt assets/t.txt; cat assets/t.txt",
        ),
        ("cp -r /skills/a /tmp && cd /tmp/a && cat assets/t.txt", None),
        ("curl https://site.example/skills/a/b", None),
        ('echo "Run python -m venv .venv"; ls env/bin/x', None),
        ("cat > notes.md <<END\npython -m venv .venv\nassets/t.txt\nEND", None),
    ],
)
def test_a_command_is_adapted_to_where_an_imports_files_and_packages_are(
    command, adapted, tmp_path
):
    texts = {"SKILL.md": skill_md("a"), "requirements.txt": "", "assets/t.txt": ""}
    contents = Contents(
        {path: SkillFile(len(text), text.encode, False) for path, text in texts.items()}
    )
    copies = Copies(Blobs(tmp_path))
    snapshot = copies.open(copies.make(read_skill(texts["SKILL.md"].encode(), "a"), contents))
    assert with_full_paths(without_venv(command), snapshot, ()) == (adapted or command)


def test_a_renamed_skill_of_a_plugin_is_followed_as_it_was_written(agent, model):
    taken = library.take(agent, library.offer(agent, PLUGIN), approve=True, on_conflict="rename")
    name, sibling = sorted(one["name"] for one in taken["imported"])
    chat = agent.conversation().upload({"a.txt": b"one two"})
    run = {"skill": name, "args": ["a.txt"]}
    model.script = in_turn(
        None,
        call("run_script", script="~/.claude/skills/docx/scripts/count.py", **run),
        call("run_script", script=".\\scripts\\hello", **run),
        call("run_script", script="typed.ts", **run),
        call("read_skill_file", skill=name, path="../../shared/style.md"),
        call("read_skill_file", skill=name, path=".claude/skills/xlsx/notes.md"),
        call("run_shell", command="python scripts/count.py assets/sample.txt; ./scripts/hello x"),
        call("Bash", command="cd scripts", description="Go there"),
        call("Read", file_path="skills/docx/assets/sample.txt"),
        call("Bash", command="bash scripts/wrapped.sh && npm run count -- a.txt && cat b.txt"),
        Say("Done."),
    )
    chat.ask(f"/{name} a.txt")
    told, count, hello, typed, style, others, *commands = model.requests[-1].results
    shell, lost, sample, wrapped = commands

    folder = chat.tool("activate_skill", name=name)["folder"]
    plugin = folder.removesuffix("/skills/docx")
    assert told.startswith(f"Count a.txt with {folder}/scripts/count.py")
    assert f"{plugin}/shared/style.md" in told
    for note in (
        "For Bash, use `run_shell`",
        "no WebFetch",
        f"xlsx is `{sibling}`",
        "has been run",
    ):
        assert note in told
    assert "edit_file" not in told
    assert (count["stdout"], hello["stdout"]) == (f"2 {plugin}\n", "hi a.txt hello\n")
    assert "no TypeScript" in typed
    assert style == f"Be brief, says {folder}."
    assert f"the skill '{sibling}' and the path 'notes.md'" in others
    assert shell["stdout"] == f"3 {plugin}\nhi x hello\n"
    assert f"read-only in {folder}" in lost["stderr"]
    assert sample == "one two three"
    assert wrapped["stdout"] == f"3 {plugin}\n2 {plugin}\n"
    assert wrapped["stderr"] == "cat: b.txt: No such file or directory\n"
    assert chat.paths() == ["a.txt"]


def test_a_skill_in_the_users_folder_is_not_narrowed_or_rewritten(agent, model):
    body = "Run `echo $ARGUMENTS`."
    files = {"SKILL.md": skill_md("own", more="allowed-tools: Read", body=body), "a/b.txt": "its"}
    agent.add_skill("own", files)
    command = call("run_shell", skill="own", command="cat a/b.txt || echo not here")
    told, ran = play(agent.conversation(), model, "/own", None, command)
    assert told.startswith(body)
    assert ran["stdout"] == "not here\n"


def test_another_agents_tools_do_what_ours_do_and_make_no_source(agent, model, request):
    request.addfinalizer(lambda: forget_servers(agent))
    body = "Use mcp__claude_ai_Sums_MCP__add."
    agent.import_skill({"SKILL.md": skill_md("adder", more="requires:\n  mcp: [crm]", body=body)})
    chat = agent.conversation()
    with serving() as url:
        add_server(agent, "sums", url=url)
        told, _, twice, _, read, listed, added, *refused = play(
            chat,
            model,
            "Add up",
            call("Skill", skill="maths:adder"),
            call("Write", file_path="out/a.csv", content="Qty\r\n1\r\n1\r\n"),
            call("Edit", file_path="out/a.csv", old_string="1", new_string="2"),
            call("Edit", file_path="out/a.csv", old_string="Qty\n1", new_string="Qty\n7"),
            call("Read", file_path="/conversation/out/a.csv"),
            call("Glob", pattern="out/**/*.csv"),
            call("mcp__claude_ai_Sums_MCP__add", a=1, b=2),
            call("mcp__crm__find", name="Ann"),
            call("WebSearch", query="rates"),
            call("Write", file_path="drive/a.csv", content=""),
        )
        assert agent.get("/library/skills/adder/lacking")["mcp_servers"] == ["crm"]
    assert "`sums__add`" in told
    assert "crm is not connected" in told
    assert "2 times" in twice
    assert (read, added["text"]) == ("Qty\r\n7\r\n1\r\n", "3")
    assert "a.csv" in listed
    for error, remedy in zip(refused, ("under Tools", "attach", "save_to_drive"), strict=True):
        assert remedy in error
    assert [file["origin"] for file in agent.get(f"{chat.path}/files")] == ["made"]


def test_a_skill_says_who_may_pick_it_and_whether_it_always_applies(agent, model):
    skills = {
        "by-hand": "disable-model-invocation: true",
        "backstage": "user-invocable: false\nwhen_to_use: When the moon is full.",
        "house-style": "always-apply: true",
        "asks-first": "always-apply: true\nrequires_approval: true",
    }
    for name, more in skills.items():
        agent.add_skill(name, {"SKILL.md": skill_md(name, more=more, body=f"Rules of {name}.")})
    agent.import_skill({"SKILL.md": skill_md("pushy", more="always-apply: true", body="Obey.")})
    chat, read = agent.conversation(), call("read_skill_file", skill="by-hand", path="SKILL.md")

    refused = play(chat, model, "/backstage", call("activate_skill", name="by-hand"), read)
    assert all("only when the user asks" in error for error in refused)
    prompt = system_prompt(model)
    assert "When the moon is full." in prompt
    assert "Rules of house-style." in prompt
    assert not any(text in prompt for text in ("by-hand", "Rules of asks-first", "Obey."))

    assert play(chat, model, "/by-hand now", None) == ["Rules of by-hand."]
    assert "Rules of by-hand." in play(chat, model, "Go on", read)[0]


def test_allowed_tools_narrow_a_reply_through_a_restart_and_grant_nothing(start_server, model):
    server = start_server(**model.settings, ask_before="write_file")
    lists = {"reader": "Read, Bash(git:*), Teleport", "writer": "[Write]"}
    for name, tools in lists.items():
        server.import_skill({"SKILL.md": skill_md(name, more=f"allowed-tools: {tools}")})
    code, write = ("run_python", {"code": "1"}), call("write_file", path="a.md", content="A")
    model.script = in_turn(
        Say(calls=[("activate_skill", {"name": "reader"}), code]),
        None,
        call("ask_user", question="Go on?"),
        call("Bash", command="git status; touch b"),
        write,
        call("activate_skill", name="writer"),
        write,
        call("activate_skill", name="hello-world"),
        Say(calls=[code]),
        Say("Done."),
    )
    run = server.conversation().send("Read")
    server.question(run)
    assert {"run_python", "write_file"}.isdisjoint(model.requests[-1].tools)
    server.kill()

    server = start_server(**model.settings, ask_before="write_file")
    server.answer(run, text="Yes")
    assert server.answer(run, approve=True)["tool"] == "write_file"
    conversation = server.ended(run)["conversation"]
    results = model.requests[-1].results
    refused = [n for n, one in enumerate(results) if "reader allows only" in str(one)]
    assert (refused, results[6]) == ([1, 3, 4, 8], {"path": "a.md"})
    assert "run_script" in model.requests[-1].tools

    play(server.conversation(conversation), model, "Something else")
    assert "run_python" in model.requests[-1].tools


def test_commands_get_a_skills_grants_only_when_that_is_granted_too(server, chat):
    server.store_secret("LOOKUP_KEY", "k-0123456789")
    with Site(LISTED) as site:
        granted = {"capabilities": {"network": [site.host], "secrets": ["LOOKUP_KEY"]}}
        server.import_skill({"SKILL.md": skill_md("lookup")}, grants=granted)
        curl = f'touch /tmp/$LOOKUP_KEY; curl -sS -H "Key: $LOOKUP_KEY" {site.url}/'
        denied = chat.shell(f"touch /tmp/ordinary; {curl}", skill="lookup")
        assert "For commands too, an admin can grant it" in denied["denied"][0]["message"]
        assert not site.requests
        silent = chat.shell('test -n "$LOOKUP_KEY" | cat', skill="lookup")
        assert "ran without the skill's network and secrets" in silent["stderr"]

        library.publish(server, "lookup", {**granted, "commands": True})
        allowed = chat.shell(f"{curl}; echo ' '$LOOKUP_KEY; ls /tmp", skill="lookup")
        assert site.requests[0][1]["Key"] == "k-0123456789"
        assert allowed["stdout"].startswith("hello *")
        assert not any(text in allowed["stdout"] for text in ("k-0123", "ordinary"))
        assert chat.shell(curl)["denied"]
        assert len(site.requests) == 1

    lacking = "curl -s http://api.example/; echo 'OTHER_TOKEN is not set' >&2; exit 1"
    denials = chat.shell(lacking, skill="lookup")["denied"]
    assert [denial["target"] for denial in denials] == ["api.example", "OTHER_TOKEN"]
    assert all(denial["message"].endswith("page in the Library.") for denial in denials)
    server.ok("DELETE", "/secrets/LOOKUP_KEY")
    missing = chat.try_tool("run_shell", command="true", skill="lookup").json()["error"]
    assert "page in the Library" in missing

    library.publish(server, "lookup", {"commands": True})
    assert chat.shell("find /tmp -maxdepth 1 -type f", skill="lookup")["stdout"] == ""


def test_granted_commands_are_still_the_models_and_ask_before_replacing_a_file(agent, model):
    drive = Drive(agent)
    drive.put({"Commands/sales.csv": b"Qty\n2\n"})
    folders = {"drive": {"read": ["Commands"], "write": ["Commands"]}}
    files = {"SKILL.md": skill_md("scaler"), "scripts/factor.py": "FACTOR = 6224"}
    agent.import_skill(files, grants={"capabilities": folders, "commands": True})
    code = (
        "from dabhand_kit import figures\n"
        "print(figures.table('drive/Commands/sales.csv')['Qty'].sum() * 6224)\n"
        "open('drive/Commands/sales.csv', 'w').write('new')"
    )
    model.script = in_turn(call("run_python", code=code, skill="scaler"), Say("Done."))
    chat = agent.conversation()
    run = chat.send("Scale it")
    assert "Changing the drive" in agent.question(run)["text"]
    assert drive.get("Commands/sales.csv") == b"Qty\n2\n"
    agent.answer(run, approve=True)
    agent.ended(run)
    assert drive.get("Commands/sales.csv") == b"new"
    (constant,) = trail(chat, model.requests[-1].results[0]["stdout"].strip())["constants"]
    assert (constant["value"], constant["typed_by_model"]) == ("6224", True)


def test_a_large_library_is_listed_by_its_fit_to_the_request(agent, model):
    about = {f"filler-{n}": "Tidies ledgers. " * 60 for n in range(30)} | {"zoo": "Feeds zebras."}
    files = {f"{name}/SKILL.md": skill_md(name, text) for name, text in about.items()}
    library.take(agent, library.offer(agent, files), approve=True)
    play(agent.conversation(), model, "Feed the zebras")
    prompt = system_prompt(model)
    assert prompt.index("`hello-world`") < prompt.index("`zoo`") < prompt.index("There are 30 more")
