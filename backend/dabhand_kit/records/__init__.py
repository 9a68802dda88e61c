"""Rows of typed values from a data file, so that no model has to retype them."""
