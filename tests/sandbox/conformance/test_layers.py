"""An imported skill's packages, from their install to their use."""

from tests.harness.dabhand import skill_md
from tests.harness.package_index import PackageIndex

SCRIPT = """\
import json, pathlib, subprocess, sys
sys.path.append(str(pathlib.Path(__file__).parents[2] / "shared"))
import greeting, openpyxl, shouting

def said(command):
    return subprocess.run(command, shell=True, stdout=subprocess.PIPE, text=True).stdout.strip()

print(json.dumps({
    "python": shouting.shout(greeting.WORD),
    "pinned": openpyxl.__version__,
    "from the image": said("python3 -c 'import openpyxl, lxml; print(openpyxl.__version__)'"),
    "program": said("shout"),
    "require": said("node -p \\"require('@tiny/doubling')(2)\\""),
    "import": said(f"node {pathlib.Path(__file__).with_name('double.mjs')}"),
    "node's program": said("double"),
}))
"""


def test_a_skill_runs_offline_with_its_packages_and_the_files_above_it(start_server, on_backend):
    with PackageIndex(login="reader:s3cret") as index:
        index.wheel("loudness", {"loudness.py": "MARK = '!'"})
        shouting = "import loudness\ndef shout(text): return text.upper() + loudness.MARK\n"
        index.wheel(
            "shouting",
            {"shouting.py": f"{shouting}def main(): print(shout('hey'))"},
            requires=["loudness", "lxml"],
            scripts={"shout": "shouting:main"},
        )
        index.wheel("openpyxl", {"openpyxl.py": "__version__ = '0.1'"}, version="0.1")
        index.npm(
            "@tiny/doubling",
            {
                "index.js": "module.exports = (n) => 2 * n",
                "cli.js": "#!/usr/bin/env node\nconsole.log(8)",
            },
            bin={"double": "cli.js"},
        )
        server = start_server(**on_backend, **index.settings)
        server.import_skill(
            {
                "skills/loud/SKILL.md": skill_md("loud", body="It uses ../shared/greeting.py."),
                "skills/loud/requirements.txt": "openpyxl==0.1\n",
                "skills/loud/scripts/say.py": SCRIPT,
                "skills/loud/scripts/double.mjs": "import twice from '@tiny/doubling';\n"
                "console.log(twice(3))",
                "skills/shared/greeting.py": "WORD = 'hello'",
            }
        )
        chat = server.conversation()
        result = chat.tool("run_script", skill="loud", script="scripts/say.py")
        assert len(index.downloads()) == 4

    assert result["data"] == {
        "python": "HELLO!",
        "pinned": "0.1",
        "from the image": "0.1",
        "program": "HEY!",
        "require": "4",
        "import": "6",
        "node's program": "8",
    }, result["stderr"]
    as_told = (
        "pip install -q --user shouting && npm i -g @tiny/doubling && uv run shout && npx double"
    )
    result = chat.shell(as_told, skill="loud")
    assert (result["stdout"].split()[-2:], result["files"]) == (["HEY!", "8"], []), result
