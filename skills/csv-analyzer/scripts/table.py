"""The table in a CSV file."""

from dabhand_kit.records.finding import Table, find_table
from dabhand_kit.values import csv_rows


def read_table(content: bytes) -> Table:
    """Raises `Unreadable`."""
    return find_table(csv_rows(content))
