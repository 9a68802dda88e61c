"""The list of a person's runs, past and present."""
