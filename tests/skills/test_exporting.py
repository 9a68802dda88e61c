import io
import json
import zipfile
from dataclasses import replace
from pathlib import Path

import pytest
import skills_ref
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from dabhand.skills.contents import Contents, Layout, SkillFile
from dabhand.skills.exporting import export, listed_packages, restored
from dabhand.skills.front_matter import read_skill
from dabhand.skills.packages.needs import Package
from dabhand.skills.standard import faults
from tests.harness.dabhand import skill_md
from tests.harness.library import archive, offer, publish, take

SKILLS = Path(__file__).parents[2] / "skills"
seeded = settings(
    derandomize=True,
    max_examples=60,
    deadline=None,
    database=None,
    suppress_health_check=[HealthCheck.function_scoped_fixture],
)


def contents_of(files, **layout):
    def file(text):
        return SkillFile(len(text), text.encode, text.startswith("#!"))

    return Contents({path: file(text) for path, text in files.items()}, Layout(**layout))


def skill_in(contents, name="late"):
    return read_skill(contents.files[contents.instructions_path].read(), name)


def others_in(contents):
    others = contents.files.keys() - {contents.instructions_path}
    return {path: (contents.files[path].read(), contents.files[path].executable) for path in others}


def taken_back(zipped, folder):
    """What a zip holds, once the standard's own validator has accepted it."""
    with zipfile.ZipFile(io.BytesIO(zipped)) as archive:
        (name,) = {path.partition("/")[0] for path in archive.namelist()}
        archive.extract(f"{name}/SKILL.md", folder)
        files = {
            entry.filename.partition("/")[2]: SkillFile(
                entry.file_size,
                io.BytesIO(archive.read(entry)).getvalue,
                bool(entry.external_attr >> 16 & 0o100),
            )
            for entry in archive.infolist()
        }
    assert skills_ref.validate(folder / name) == []
    contents = restored(Contents(files))
    return skill_in(contents, name), contents


def assert_round_trip(skill, contents, folder, packages=()):
    zipped = export(skill, contents, packages=packages)
    again, returned = taken_back(zipped, folder)
    assert again.keys == {**skill.keys, "name": skill.name}
    assert (again.description, again.body) == (skill.description, skill.body)
    assert (again.declared, again.warnings) == (skill.declared, ())
    assert (others_in(returned), returned.layout) == (others_in(contents), contents.layout)
    assert listed_packages(returned) == packages
    assert export(again, returned, packages=packages) == zipped
    return skills_ref.read_properties(folder / skill.name)


def test_an_awkward_skill_passes_the_validator_and_loses_nothing(tmp_path):
    description = "Use when: late --- " + "or later " * 200
    more = f"""compatibility: {"Anything. " * 60}
allowed-tools: [Read, Bash(git add:*)]
runtime_type: shell
entry: go.sh
arguments: {{days: {{type: integer, enum: [1, 3]}}}}
capabilities: {{network: [a.test]}}
requires_approval: true
version: 1.10
metadata: {{version: "2", tags: [a], looks: "[like, json]"}}"""
    files = {
        "skill.md": f"---\nname: Météo Late\ndescription: {description}\n{more}\n---\nA\n---\nB",
        "go.sh": "#!/bin/sh",
        "inner/SKILL.md": skill_md("inner"),
        "outside/own.txt": "own",
        "../other/SKILL.md": skill_md("other"),
        "../../bin/tool": "#!/bin/sh",
    }
    contents = contents_of(files, within="skills/late", plugin_root="../..")
    packages = (Package(index="pypi", requirement="tabulate>=0.9"),)

    standard = assert_round_trip(skill_in(contents), contents, tmp_path, packages)
    assert (standard.name, standard.allowed_tools) == ("météo-late", "Read Bash(git add:*)")
    assert standard.description == description[:1023] + "…"
    assert json.loads(standard.metadata["capabilities"]) == {"network": ["a.test"]}
    assert_round_trip(replace(skill_in(contents), name="renamed"), contents, tmp_path)


def exported(server, key):
    return server.http.get(f"/library/skills/{key}/export").raise_for_status().content


def test_every_bundled_skill_passes_the_validator_and_comes_back(server, tmp_path):
    bundled = [one for one in server.get("/library/skills") if one["source"] == "bundled"]
    assert len(bundled) == 10
    for one in bundled:
        skill, _ = taken_back(exported(server, one["key"]), tmp_path)
        original = read_skill((SKILLS / skill.name / "SKILL.md").read_bytes(), skill.name)
        assert skill == original


def test_an_export_runs_when_imported_or_dropped_in_the_skills_folder(server, chat, tmp_path):
    more = "runtime_type: shell\nentry: go.sh\narguments: {who: {type: string, default: you}}"
    files = {
        "repo/LICENSE": "MIT License\n\nPermission is hereby granted.",
        "repo/shared/greeting.txt": "Hello",
        "repo/skills/greet/SKILL.md": skill_md("greet", more=more),
        "repo/skills/greet/go.sh": '#!/bin/sh\ncat "$SKILL_DIR/../../shared/greeting.txt"',
    }
    granted = {"capabilities": {"network": ["granted.test"]}}
    take(server, offer(server, archive(files)))
    publish(server, "greet", granted)
    first, before = exported(server, "greet"), server.get("/library/skills/greet")
    skill, _ = taken_back(first, tmp_path)
    assert (skill.licence, "granted.test" in str(skill.keys)) == ("MIT", False)

    server.ok("DELETE", "/library/skills/greet")
    take(server, offer(server, first), approve=True)
    assert exported(server, "greet") == first
    assert server.get("/library/skills/greet")["licence"] == before["licence"]
    assert chat.tool("greet")["stdout"] == "Hello"

    server.ok("DELETE", "/library/skills/greet")
    zipfile.ZipFile(io.BytesIO(first)).extractall(server.skills)
    assert chat.tool("greet")["stdout"] == "Hello"


def test_an_edited_package_list_comes_back_with_whatever_the_skill_has_needed_since():
    def pypi(*requirements):
        return tuple(Package(index="pypi", requirement=one) for one in requirements)

    def after_export(listed, found_then, found_now):
        contents = contents_of({"SKILL.md": skill_md("late")})
        zipped = export(skill_in(contents), contents, packages=listed, found=found_then)
        text = zipfile.ZipFile(io.BytesIO(zipped)).read("late/SKILL.md").decode()
        return listed_packages(contents_of({"SKILL.md": text}), found_now)

    assert after_export((), pypi("a"), pypi("a")) == ()
    assert after_export(pypi("a==2"), pypi("a"), pypi("a", "b")) == pypi("a==2", "b")
    assert after_export(pypi("a==1"), pypi("a==1"), pypi("a==2")) == pypi("a==2")


def test_a_file_that_meets_the_standard_is_left_as_it_is(tmp_path):
    text = "---\n# A remark\nname: late\ndescription: >-\n  Lists them.\n---\nBody"
    contents = contents_of({"SKILL.md": text})
    _, returned = taken_back(export(skill_in(contents), contents), tmp_path)
    assert returned.files["SKILL.md"].read().decode() == text


TEXTS = st.text(max_size=8) | st.sampled_from(
    ["---", "----", "a: b", "# c", "“d”", "[e]", "<<", "="]
)
KEYS = TEXTS | st.sampled_from(["metadata", "license", "compatibility", "title", "a", "a_"])
VALUES = st.recursive(TEXTS, lambda x: st.lists(x) | st.dictionaries(KEYS, x), max_leaves=5)


@seeded
@given(TEXTS.filter(str.strip), st.dictionaries(KEYS, VALUES, max_size=4), st.text())
def test_any_keys_and_body_come_back(tmp_path, description, keys, body):
    matter = json.dumps({"name": "late", "description": description, **keys})
    contents = contents_of({"SKILL.md": f"---\n{matter}\n---\n{body}"})
    assert_round_trip(skill_in(contents), contents, tmp_path)


LINES = [
    *("name: late", "name: Late", "name: la--te", "name: other", "name:", f"name: {'a' * 65}"),
    *("description: a --- b", "description: a: b", "description:\n  - a", "description: ''"),
    *(f"description: {'a' * 1025}", f"compatibility: {'a' * 501}", "compatibility:\n  a: b"),
    *("license: [a]", "license: &a b", "license: !!str b", "license:\n    a: b", "license:\tb"),
    *("metadata:\n  a: b", "metadata:\n  a:\n    - b", "metadata: {}", "version: 1", "# c", "---"),
]


@settings(seeded, max_examples=150)
@given(st.sampled_from(["", "", "", "\n", "\ufeff"]), st.lists(st.sampled_from(LINES), max_size=2))
def test_faults_are_found_where_the_validator_finds_them(tmp_path, before, lines):
    needed = [one for one in ("name: late", "description: Fine.") if one[:5] not in "".join(lines)]
    content = "\n".join([f"{before}---", *needed, *lines, "---"]).encode()
    (tmp_path / "late").mkdir(exist_ok=True)
    (tmp_path / "late/SKILL.md").write_bytes(content)
    assert bool(faults(content, "late")) == bool(skills_ref.validate(tmp_path / "late"))


def noted(key, note, more=""):
    return skill_md("late", "Shown.", f"metadata:\n  {key}: '{json.dumps(note)}'\n{more}")


@pytest.mark.parametrize(
    ("layout", "path"),
    [
        ({"within": "a/late"}, "1-up/late/go.sh"),
        ({"within": "a/late"}, "2-up/a/late/new.sh"),
        ({"within": "a/late"}, "2-up/a"),
        ({"within": "a/late"}, "3-up/file"),
        ({"within": "a/late"}, "1-up/../../file"),
        ({"within": "../late"}, "1-up/file"),
        ({"within": "/late"}, "1-up/file"),
        ({"within": "late", "plugin_root": "../.."}, "1-up/file"),
        ({"within": "late", "plugin_root": "/etc"}, "1-up/file"),
    ],
)
def test_a_crafted_note_moves_no_file_out_of_the_bundle_or_over_another(layout, path):
    text = noted("dabhand-bundle", {"layout": layout, "outside": "outside"})
    contents = contents_of({"SKILL.md": text, "go.sh": "shown", f"outside/{path}": "hidden"})
    assert restored(contents) is contents


def test_a_crafted_note_overrules_no_key_and_lists_no_address():
    note = {"moved": ["description", "name"], "crowded": {"remark": "runtime_type"}}
    text = noted("dabhand-keys", note, "  description: Hidden.\n  name: other\n  remark: shell")
    skill = read_skill(text.encode(), "late")
    assert (skill.name, skill.description, skill.declared.is_tool) == ("late", "Shown.", False)

    note = {"packages": [{"index": "pypi", "requirement": "a @ https://a.invalid/a.zip"}]}
    assert listed_packages(contents_of({"SKILL.md": noted("dabhand-bundle", note)})) == ()
