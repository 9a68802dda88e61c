"""Figures that are only the model's own number, however they were dressed up."""

from collections.abc import Mapping

from dabhand.figures.ledger.figure import Figure


def doubt_about(figure: Figure, figures: Mapping[str, Figure]) -> str | None:
    """Why it must not count as traced, as a sentence."""
    if figure.source and figure.source.made_by_code:
        return f"It was read from '{figure.source.file}', which was made by code."
    return None
