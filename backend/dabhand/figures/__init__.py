"""Extraction with evidence, the ledger, and handing files over."""
