import unittest

from choose import NO_RULE, choice_for


class Rules(unittest.TestCase):
    def test_the_first_rule_that_fits_wins(self):
        self.assertEqual(choice_for("March/INVOICE 12.PDF")[0], "the skill invoice-spend")
        self.assertEqual(choice_for("invoices/terms.pdf")[0], "the skill pdf-processing")

    def test_nothing_is_guessed(self):
        self.assertEqual(choice_for("voicemail.mp3"), NO_RULE)
