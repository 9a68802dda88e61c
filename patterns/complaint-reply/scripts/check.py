"""Check a reply to a complaint against the house standards."""

import argparse
import re
from collections.abc import Iterator
from pathlib import Path

from dabhand_kit.script import finish
from dabhand_kit.values import csv_rows

PHRASES = Path(__file__).parents[1] / "references" / "phrases.csv"
MOST_WORDS, MOST_WORDS_IN_A_SENTENCE = 200, 30


def faults_in(reply: str) -> Iterator[str]:
    plain = " ".join(reply.lower().split())
    if not re.search(r"sorry|apolog", plain):
        yield "It does not say sorry."
    if len(plain.split()) > MOST_WORDS:
        yield f"It is over {MOST_WORDS} words."
    if gap := re.search(r"\[[^\]]{1,60}\]", reply):
        yield f"{gap[0]} has not been filled in."
    for words in map(str.split, re.split(r"[.!?]\s|\n\n", reply)):
        if len(words) > MOST_WORDS_IN_A_SENTENCE:
            yield f"The sentence that begins “{' '.join(words[:5])}” is too long."
    for phrase, reason in filter(any, csv_rows(PHRASES.read_bytes())[1:]):
        if re.search(rf"\b{re.escape(phrase.lower())}\b", plain):
            yield f"Take out “{phrase}”. {reason}."


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("reply", type=Path)
    faults = list(faults_in(parser.parse_args().reply.read_text()))
    finish({"passes": not faults, "faults": faults}, did="Checked the reply")
