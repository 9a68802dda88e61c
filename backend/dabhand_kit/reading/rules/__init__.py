"""The reader that needs no model: it takes a labelled value only where there is no doubt."""
