import unittest

from greet import greeting


class Greeting(unittest.TestCase):
    def test_it_greets_by_name(self):
        self.assertEqual(greeting(" Zoë \n Ng"), "Hello, Zoë Ng!")

    def test_with_no_name_it_greets_the_world(self):
        self.assertEqual(greeting(" "), "Hello, world!")
