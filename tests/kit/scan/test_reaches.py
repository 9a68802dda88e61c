import pytest

from dabhand_kit.scan.report import report_on

PYTHON = """\
'''See https://docs.example/guide.'''
import os, requests, pandas
from pathlib import Path
BASE = os.getenv("WEATHER_URL", "https://api.example:8443/v1")
SPACE = "http://schemas.example/2006/main"
os.environ["MODE"] = "quiet"
def get(path):
    return requests.get(f"{BASE}/{path}", headers={"Key": os.environ["WEATHER_KEY"]})
print(os.environ["HOME"], os.environ["MODE"], "Sign up at https://signup.example")
pandas.read_csv("drive/Sales/2026/may.csv").to_excel(f"drive/Reports/{get('a')}.xlsx")
[*Path("drive/Weekly notes").glob("*.docx")]
"""
SHELL = """\
# https://docs.example
OUT=out.json
TOKEN="${SHOP_TOKEN:?}"
read -r ANSWER
curl -H "Authorization: $TOKEN" -o "$OUT" "https://$REGION.shop.example/$ANSWER?in=$PWD"
cp "$OUT" drive/Orders/
"""
JAVASCRIPT = """\
const { MAPS_KEY } = process.env;
class Maps {
  constructor(base = "http://127.0.0.1:8123") { this.base = base; }
  find(q) { return fetch(`${this.base}/find?key=${MAPS_KEY}`); }
}
require("https").request({ hostname: process.env.TILES || "tiles.example", path: "/a" }, () => {});
"""
INSTRUCTIONS = """\
See [the guide](https://docs.example), and set `NOTES_API_KEY` first.
```bash
export NOTES_TEAM="yours" PATH="$PATH:bin"
curl "https://notes.example/$NOTE_ID"
python scripts/a.py drive/Notes --out drive/Digests/today.md
```
"""


@pytest.mark.parametrize(
    ("path", "text", "reaches"),
    [
        (
            "a.py",
            PYTHON,
            "secret WEATHER_KEY 8, host api.example:8443 8, "
            "read drive/Sales/2026 10, write drive/Reports 10, read drive/Weekly notes 11",
        ),
        (
            "a.sh",
            SHELL,
            "secret SHOP_TOKEN 3, secret REGION 5, host *.shop.example 5, write drive/Orders 6",
        ),
        ("a.js", JAVASCRIPT, "secret MAPS_KEY 1, host 127.0.0.1:8123 4, host tiles.example 6"),
        (
            "SKILL.md",
            INSTRUCTIONS,
            "secret NOTES_API_KEY 1, secret NOTES_TEAM 3, host notes.example 4, "
            "read drive/Notes 5, write drive/Digests 5",
        ),
    ],
    ids=["python", "shell", "javascript", "instructions"],
)
def test_what_a_skill_uses_is_found_and_what_it_only_mentions_is_not(path, text, reaches):
    found = report_on({path: text.encode()})["reaches"]
    assert {"{kind} {target} {line}".format(**one) for one in found} == {*reaches.split(", ")}


def test_a_library_implies_its_service_and_a_secret_is_placed_where_it_is_used():
    script = b"import click, openai\nclick.option('--key', envvar='SHOP_KEY')"
    found = report_on({"SKILL.md": b"Set SHOP_KEY first.", "a.py": script})["reaches"]
    secrets = {one["target"]: one["file"] for one in found if one["kind"] == "secret"}
    assert secrets == {"SHOP_KEY": "a.py", "OPENAI_API_KEY": "a.py"}
    assert [one["line"] for one in found if one["kind"] == "host"] == [1]
