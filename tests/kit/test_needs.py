import json

import pytest

from dabhand.skills.packages.needs import Needs, Package
from dabhand_kit.packages.needs import needs_of


def needs(files):
    files = {"SKILL.md": "Do it.", **files}
    return Needs(
        **needs_of({p: c if isinstance(c, bytes) else c.encode() for p, c in files.items()})
    )


def wanted(files):
    return [package.requirement for package in needs(files).packages]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_requirements_file_is_read_as_any_editor_saves_it(encoding):
    lines = ["# Café", "pyyaml>=6  # why", "", "rich==13.0 \\", "  --hash=sha256:00"]
    text = "\r\n".join([*lines, "uvloop; os_name != 'nt'"])
    assert wanted({"requirements.txt": text.encode(encoding)}) == [
        "pyyaml>=6",
        "rich==13.0",
        "uvloop; os_name != 'nt'",
    ]


def test_other_lists_are_followed_and_options_addresses_and_paths_are_not():
    elsewhere = [
        "--index-url https://index.example/simple",
        "-e .",
        "git+https://git.example/a.git",
        "a @ https://files.example/a.whl",
        "./vendor/a",
        "a-1.0.tar.gz",
        "-r /etc/hosts",
    ]
    found = needs(
        {
            "scripts/requirements.txt": "\n".join(["-r ../lists/base.txt", *elsewhere]),
            "lists/base.txt": "tabulate\nsqlite3\n-r ../scripts/requirements.txt",
            "requirements-dev.txt": "pytest",
        }
    )
    assert found.packages == [Package(index="pypi", requirement="tabulate", file="lists/base.txt")]
    assert [note.split("“")[1].split("”")[0] for note in found.notes] == elsewhere


def test_each_kind_of_declaration_is_read():
    manifest = {
        "dependencies": {"docx": "^9", "mine": "file:../mine", "theirs": "someone/repository"},
        "devDependencies": {"jest": "29", "marked": "~12.0"},
    }
    found = needs(
        {
            "package.json": json.dumps(manifest),
            "pyproject.toml": '[project]\ndependencies = ["rich==13"]\n'
            '[tool.poetry.dependencies]\npython = "^3.9"\narrow = "^1.2"',
            "broken/package.json": "{",
            "scripts/a.py": "# /// script\n# dependencies = [\n"
            '#   "rich==14",\n#   "httpx[http2]",\n# ]\n# ///\n',
            "scripts/b.js": "require('marked')",
            "templates/package.json": json.dumps({"dependencies": {"react": "19"}}),
        }
    )
    assert [(one.requirement, one.declared) for one in found.packages] == [
        ("docx@^9", True),
        ("rich==13", True),
        ("arrow>=1.2,==1.*", True),
        ("httpx[http2]", True),
        ("marked@~12.0", False),
    ]
    assert [note.split(",")[0] for note in found.notes[2:]] == [
        "The list of packages in broken/package.json cannot be read.",
        "scripts/a.py asks for rich==14",
    ]


def test_imports_name_packages_unless_they_are_built_in_or_the_skills_own():
    assert wanted(
        {
            "requirements.txt": "opencv-python",
            "scripts/a.py": "import os.path, yaml, cv2, tomllib, beside, above, dabhand_kit\n"
            "from . import x\nfrom PIL import Image\nfrom parts.deep import y\n"
            "from google.cloud import storage\nfrom utils import z\n"
            "def later():\n    import some_thing.inner",
            "scripts/beside.py": "",
            "parts/deep.py": "",
            "../shared/above.py": "from bs4 import BeautifulSoup",
            "scripts/b.mjs": "import fs from 'node:fs'; import p from 'fs/promises';\n"
            "import x from './x.mjs'; import s from '@scope/kit/part'; await import('sharp/lib')",
            "tests/check.py": "import pytest",
            "scripts/test_a.py": "import hypothesis",
        }
    ) == [
        *("opencv-python", "pyyaml", "pillow", "google-cloud-storage", "some-thing"),
        *("@scope/kit", "sharp", "beautifulsoup4"),
    ]


def test_instructions_give_their_installs_and_the_well_known_imports_of_their_examples():
    instructions = """\
Run `pip install "markitdown[pptx]"` first, or pip install whatever you like. See more.md.

```bash
python3 -m pip install -q --index-url https://index.example odd-one 'pypdf>=4' package-name  # forms
npm install -g pptxgenjs && pip install -U pip -r requirements.txt . git+https://git.example/a
uv run --with qrcode scripts/a.py
```

```python
from reportlab.lib import colors
from my_company.billing import Invoice
```

```javascript
const { Document } = require("docx");
const app = require("your-app");
```
"""
    found = needs({"SKILL.md": instructions, "more.md": "`pip install torch xlrd`"})
    assert {one.requirement for one in found.packages} == {
        *("markitdown[pptx]", "odd-one", "pypdf>=4", "pptxgenjs"),
        *("qrcode", "xlrd", "reportlab", "docx"),
    }
    assert not any(one.declared for one in found.packages)


def test_the_programs_that_it_starts_are_listed_with_their_places():
    found = needs(
        {
            "SKILL.md": "Use `pdftoppm -png a.pdf` on the `output` folder.",
            "a.py": "import subprocess\n\nsubprocess.run(['soffice', '--headless'])",
            "b.sh": "own() { echo; }\ncd x && own | odd-tool\npip install x\n./c.sh",
        }
    )
    assert {(one.name, one.file, one.line) for one in found.programs} == {
        ("pdftoppm", "SKILL.md", 1),
        ("soffice", "a.py", 3),
        ("odd-tool", "b.sh", 2),
    }


@pytest.mark.parametrize(
    ("index", "requirement"),
    [
        *(("pypi", bad) for bad in ("", "-r x", "a b", "a\n--pre", "a@file:///x", "a.whl", "../a")),
        *(("npm", bad) for bad in ("", "-g", "a/b", "a@npm:b", "a@..", "a@github:b/c", "a.tgz")),
    ],
)
def test_a_package_is_never_an_option_an_address_or_a_path(index, requirement):
    with pytest.raises(ValueError, match="is not the name of a package"):
        Package(index=index, requirement=requirement)
