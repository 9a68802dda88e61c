"""Refusing a text before any of it is read. It is light, so a command can do that by itself."""

from dabhand.workflows.language.faults import BadWorkflow, fault
from dabhand.workflows.language.syntax import Place


def is_graph(text: str) -> bool:
    return text.lstrip("\ufeff \t\r\n").startswith("{")


def require_readable(text: str, most: int) -> None:
    """Raises `BadWorkflow`."""
    if "\0" in text:
        raise BadWorkflow(fault(Place(), "This is not a text file.", "Save it as plain text."))
    if len(text) > most:
        how = "Move steps to other skills, and data to files."
        raise BadWorkflow(fault(Place(), f"It is longer than {most:,} characters.", how))
