import unittest
from datetime import date

from plan import working_days_from

MONDAY = date(2026, 3, 2)


class WorkingDays(unittest.TestCase):
    def test_the_day_before_a_monday_is_a_friday(self):
        self.assertEqual(working_days_from(MONDAY, -1), date(2026, 2, 27))

    def test_five_days_on_is_the_next_monday(self):
        self.assertEqual(working_days_from(MONDAY, 5), date(2026, 3, 9))
