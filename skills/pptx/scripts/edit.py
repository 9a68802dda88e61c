"""Change a deck, or fill a template: edit.py DECK CHANGES.json RESULT.pptx"""

import sys
from pathlib import Path

from changes import CHANGES
from dabhand_kit.options import blaming, make_changes
from dabhand_kit.outline.parsing import read_json
from dabhand_kit.script import finish
from deck import Deck
from filling import placeholders


def main() -> None:
    if len(sys.argv) != 4:
        sys.exit("Give three arguments: the deck, the changes, and the result's name.")
    source, changes, target = Path(sys.argv[1]), sys.argv[2], Path(sys.argv[3])
    with blaming(source):
        deck = Deck(source.read_bytes())
    with blaming(changes):
        make_changes(read_json(changes), CHANGES, deck)
    with blaming(target):
        result = deck.save(target)
    finish(result | {"unfilled": placeholders(deck)}, did="Changed the slides")


if __name__ == "__main__":
    main()
