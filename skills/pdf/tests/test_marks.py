from pathlib import Path
from unittest.mock import patch

from running import InAFolder, written

from dabhand_kit.handing.pdf import survey

NAME = "Unit 4 of the north-east warehouse, which is the one beside gate 12"
LEDGER = {"f901": ("number", "6224"), "f902": ("text", NAME)}


def ask(_, id):
    return {"id": id, "type": LEDGER[id][0], "value": LEDGER[id][1]}


class Marks(InAFolder):
    def test_each_value_is_claimed_whole_even_where_it_wraps_and_real_links_stay(self):
        text = "[Our stock](https://example.com) is {{f901}} {{f901}}, and most of it is kept in "
        with patch("dabhand_kit.host.ask", ask):
            (page,) = self.made("make", written("a.md", text + "{{f902}}."))
        (said,) = [one for one in survey(Path("new.pdf").read_bytes()).passages if one.claims]
        self.assertEqual(
            [(said.text[one.start : one.end], one.reference) for one in said.claims],
            [("6,224", "{{f901}}"), ("6,224", "{{f901}}"), (NAME, "{{f902}}")],
        )
        self.assertGreater(len(page.extract_text_lines()), 2)
        self.assertEqual([link["uri"] for link in page.annots], ["https://example.com"])
