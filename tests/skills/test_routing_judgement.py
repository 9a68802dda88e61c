"""What trigger tests and the wizard's warnings rest on, and the index beneath them."""

import json
import random
import sqlite3
from contextlib import closing
from pathlib import Path

import numpy as np
import pytest

from dabhand import bundled
from dabhand.skills.discovery import Folder
from dabhand.skills.front_matter import read_skill
from dabhand.skills.routing.index.corpus import Corpus
from dabhand.skills.routing.index.postings import Postings
from dabhand.skills.routing.index.vector_file import VectorFile
from dabhand.skills.routing.overlaps import overlaps_of
from dabhand.skills.routing.request import Request
from dabhand.skills.routing.standing import verdict_on
from dabhand.skills.routing.vagueness import vagueness
from tests.harness.dabhand import skill_md

REPORT = "customer-service-monthly-report"
TRAVEL = (
    "Totals staff travel claims by person and month. "
    "Do not use it for: booking a trip; what is the travel claims policy?"
)


def skill(description, *triggers, more=""):
    more += f"\ntriggers: {json.dumps(triggers)}"
    return read_skill(skill_md("mine", json.dumps(description), more).encode(), "mine")


@pytest.fixture(scope="module")
def ranking():
    """With the bundled skills as rivals."""
    corpus, catalogue = Corpus(), Folder(bundled.SKILLS).catalogue()
    return lambda draft, text: corpus.rank(
        corpus.view(catalogue, instead=draft), Request.of(text), 50
    )


@pytest.mark.parametrize(
    ("text", "starts", "rival"),
    [
        ("Total the travel claims for October", True, None),
        ("Total the travel claims, as a PDF", True, None),
        ("travel claims by person, please", True, None),
        ("Totals for staff, by person", True, None),
        ("Plan my travel to Rome", False, None),
        ("What is the policy on travel claims?", False, None),
        ("What is the capital of France?", False, None),
        ("Make the monthly report", False, REPORT),
    ],
)
def test_a_request_starts_the_best_skill_that_clearly_fits(ranking, text, starts, rival):
    draft = skill(TRAVEL, "travel claims", "total the travel claims")
    verdict = verdict_on(draft, text, ranking(draft, text))
    assert (verdict.starts, verdict.rival) == (starts, rival), verdict.why


@pytest.mark.parametrize(
    ("text", "starts"),
    [
        ("I would like some time off in June", True),
        ("What time is it?", False),
        ("Log my time off sick", False),
        ("Sam was sick last week. I need some time off.", True),
        ("What is the policy on time off?", False),
        ("Pete had time off. Who covered his shifts?", False),
    ],
)
def test_a_trigger_starts_it_unless_the_request_says_what_it_is_not_for(ranking, text, starts):
    vetoes = ["time off sick", "policy", "Pete had time off. Who covered his shifts"]
    draft = skill("Books annual leave.", "time off", more=f"not_for: {json.dumps(vetoes)}")
    assert verdict_on(draft, text, ranking(draft, text)).starts == starts


def test_a_skill_that_only_a_person_may_pick_never_starts(ranking):
    draft = skill(TRAVEL, "travel claims", more="disable-model-invocation: true")
    verdict = verdict_on(draft, "travel claims", ranking(draft, "travel claims"))
    assert (verdict.starts, verdict.rank) == (False, 1)
    assert "/mine" in verdict.why


def test_only_triggers_that_another_skill_answers_to_overlap(ranking):
    triggers = ("make the monthly sales report", "branch sales by region to CSV", "count zebras")
    draft = skill("Totals the branches' sales.", *triggers)
    (overlap,) = overlaps_of("mine", {one: ranking(draft, one) for one in triggers})
    assert (overlap.name, overlap.triggers) == (REPORT, [triggers[0]])


def test_vague_wording_is_warned_of_and_no_bundled_skill_has_any():
    assert vagueness(skill(TRAVEL, "travel claims", "monthly report")) == []
    (broad,) = vagueness(skill(TRAVEL, "travel claims", "help me", "make a report"))
    assert broad.startswith("“help me” and “make a report” could be about almost anything")
    general, silent = vagueness(skill("Helps with various tasks."))
    assert ("too general" in general, "when to use it" in silent) == (True, True)
    assert not any(vagueness(o.skill) for o in Folder(bundled.SKILLS).catalogue().skills.values())


@pytest.mark.parametrize("seed", range(5))
def test_an_index_that_grew_scores_as_one_made_of_the_same_rows_alone(seed):
    chance = random.Random(seed)

    def terms():
        keys = np.array(chance.sample(range(40), chance.randrange(12)), np.uint32)
        return keys, np.array([chance.random() for _ in keys])

    rows = {row: terms() for row in range(60)}
    grown, fresh, kept = Postings(), Postings(), sorted(chance.sample(range(60), 25))
    for row in chance.sample(range(60), 60):
        grown.add({row: rows[row]})
    fresh.add({place: rows[row] for place, row in enumerate(kept)})
    asked = np.arange(0, 50, 3, dtype=np.uint32), np.ones(17)
    expected = fresh.scores(asked, np.arange(25))
    assert expected.any()
    assert grown.scores(asked, np.array(kept)) == pytest.approx(expected)


def test_vectors_are_kept_for_one_model_until_unwanted_and_a_damaged_file_is_begun_again(tmp_path):
    path, vector = Path(tmp_path, "skills.db"), np.ones(3, np.float32)
    file = VectorFile(path, "one")
    file.write({"a": vector, "b": vector})
    assert VectorFile(path, "another").read(["a"]) == {}
    with closing(sqlite3.connect(path)) as database, database:
        database.execute("UPDATE vectors SET used_on = used_on - 100")
    assert list(file.read(["a"])) == ["a"]
    assert list(file.read(["a", "b"])) == ["a"]

    path.write_bytes(b"damaged" * 1000)
    assert file.read(["a"]) == {}
    file.write({"a": vector})
    assert file.read(["a"])["a"].tolist() == [1, 1, 1]
