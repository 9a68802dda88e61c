"""The fields of a PDF form."""
