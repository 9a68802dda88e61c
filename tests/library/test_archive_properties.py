"""Whatever an archive holds, it gives skills or a refusal, and no path of theirs leaves it."""

import gzip
import posixpath
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dabhand.errors import BadInput
from tests.harness.git_host import Link
from tests.harness.intake import Dock, skill, tarred
from tests.harness.library import archive

SEEDED = settings(max_examples=80, derandomize=True, database=None, deadline=None)
FILES = {"a/SKILL.md": skill("a", "See ../b/é.md"), "a/run.sh": "#!/bin/sh\n", "b/é.md": "Hi"}
SOUND = [archive(FILES), tarred({**FILES, "a/b": Link("../b")})[:7168], tarred(FILES, "w:gz")]
NAMES = st.sampled_from(["a", "b", "SKILL.md", "skill.md.txt", "..", ".", "", "a\\b", "__MACOSX"])
PATHS = st.lists(NAMES, min_size=1, max_size=4).map("/".join)
CONTENTS = st.one_of(PATHS, PATHS.map(Link), PATHS.map(lambda path: skill("s", f"See ../{path}")))


@pytest.fixture(scope="module")
def dock(tmp_path_factory):
    with Dock(tmp_path_factory.mktemp("home")) as dock:
        yield dock


def check(dock, content):
    with suppress(BadInput):
        shipment = dock.receive(content)
        for candidate in shipment.candidates:
            contents = candidate.contents
            for path, file in contents.files.items():
                assert path == posixpath.normpath(path)
                assert posixpath.normpath(f"top/{contents.layout.within}/{path}").startswith("top/")
                assert len(file.read()) == file.size
        shipment.close()


@SEEDED
@given(st.sampled_from(SOUND), st.randoms(use_true_random=True))
def test_a_damaged_archive_never_crashes_the_reader(dock, content, random):
    damaged = bytearray(content)
    for _ in range(random.randrange(4)):
        damaged[random.randrange(len(damaged))] = random.choice([0, 255, random.randrange(256)])
    check(dock, bytes(damaged))
    check(dock, content[: random.randrange(len(content))])


@SEEDED
@given(st.dictionaries(PATHS, CONTENTS, max_size=5))
def test_no_tangle_of_paths_and_links_leads_outside(dock, files):
    check(dock, tarred({**FILES, **files}))


@settings(SEEDED, max_examples=40)
@given(st.dictionaries(st.from_regex(r"[a-zé ]{1,5}/[0-9]{1,3}\.bin", fullmatch=True), st.binary()))
def test_every_format_gives_back_each_file_exactly(dock, files):
    files = {"SKILL.md": skill("a").encode(), **files}
    for content in (archive(files), gzip.compress(tarred(files))):
        got = dock.receive(content).candidates[0].contents.files
        assert {path: file.read() for path, file in got.items()} == files
