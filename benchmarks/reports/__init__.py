"""Seeded weekly reports as offices write them, and how the rules fare on them."""
