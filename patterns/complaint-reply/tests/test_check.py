import unittest

from check import faults_in


class Standards(unittest.TestCase):
    def test_a_plain_apology_passes(self):
        reply = "I am sorry that your desk came late. It has perhaps been held at the depot."
        self.assertEqual(list(faults_in(reply)), [])

    def test_each_fault_is_named(self):
        faults = " ".join(faults_in("Dear [name], we regret any\ninconvenience."))
        for told in ("say sorry", "[name]", "“any inconvenience”"):
            self.assertIn(told, faults)
