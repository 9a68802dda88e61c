"""Writing workflows, and reading what their runs did."""

import json

from tests.harness.dabhand import cards, skill_md


def add_workflow(server, body, name="flow", more="", **scripts):
    files = {f"scripts/{script}.py": code for script, code in scripts.items()}
    source = f"skill {name.replace('-', '_')} {{\n{body}\n}}"
    server.add_skill(
        name, {"SKILL.md": skill_md(name, more=more), "workflow.skill": source} | files
    )


def python(code):
    """What a step says to run it."""
    return f"tool: run_python args: {{ code: {json.dumps(code)} }}"


def script(name, *args):
    """The same for one of its skill's scripts. `args` are SkillScript's values."""
    given = f'skill: this_skill, script: "scripts/{name}.py", args: [{", ".join(args)}]'
    return f"tool: run_script args: {{ {given} }}"


def start(chat, skill="flow", /, **inputs):
    return chat.server.post(f"{chat.path}/workflows", skill=skill, inputs=inputs)["run"]


def calls(server, run):
    """The run's log, by call id."""
    return {entry["id"]: entry for entry in server.get(f"/runs/{run}/log")}


def states(events):
    return {node["node"]: node["state"] for node in cards(events, "node")}
