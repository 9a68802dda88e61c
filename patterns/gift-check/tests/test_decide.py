import unittest
from decimal import Decimal

from decide import ruling_on


def rule_for(worth, is_cash=False, is_tender=False):
    return ruling_on(Decimal(worth), is_cash=is_cash, is_tender=is_tender)[0]


class Policy(unittest.TestCase):
    def test_a_limit_itself_is_still_within_it(self):
        rules = [rule_for(worth) for worth in ("50", "50.01", "250", "250.01")]
        self.assertEqual(rules, ["G5", "G4", "G4", "G3"])

    def test_cash_and_bidders_are_declined_whatever_the_amount(self):
        self.assertEqual([rule_for(0, is_cash=True), rule_for(5, is_tender=True)], ["G1", "G2"])
