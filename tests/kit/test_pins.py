import pytest

from dabhand_kit.previews.jobs import preview_of
from dabhand_kit.previews.pins import pin_of
from dabhand_kit.previews.wish import Wish
from dabhand_kit.reading.formats.read import read_document
from tests.harness import repeats

# A sheet needs no pin, since its rows are numbered.
PINNED = [name for name in repeats.NUMBERS if not name.endswith((".xlsx", ".csv"))]


@pytest.mark.parametrize("name", PINNED)
def test_a_value_that_stands_four_times_is_pinned_to_its_own_cell(name):
    data, number = repeats.report(name), repeats.NUMBERS[name]
    *_, line = (one for one in read_document(data, name).lines if one.text.count(number) == 2)

    pin = pin_of(data, name, line.text, line.locator, number.replace(",", ""), len(line.cells) - 1)

    assert (pin["lead"].count(number), pin["written"]) == (1, number)
    # A slide is drawn alone, without last week's.
    assert pin["nth"] == (0 if name.endswith(".pptx") else 1)
    assert number not in pin["after"]


@pytest.mark.parametrize("name", ["f.eml", "g.md", "i.txt", "j.rtf"])
def test_a_preview_of_text_keeps_each_repeat_for_the_pin_to_count(name):
    shown = preview_of(repeats.report(name), name, Wish())
    assert shown["text"].count(repeats.NUMBERS[name]) == 4
