"""Where in a Word file a paragraph stands, and all that laying it out may need."""

from collections.abc import Callable
from dataclasses import dataclass

from paper import Paper
from typesetting.code import Code
from typesetting.press import Press
from word.numbering import Numbering
from word.parts import Element, Part
from word.styles import Styles


@dataclass(frozen=True)
class Story:
    main: Part
    part: Part
    """The body, a header, a footer or the footnotes. Each has links of its own."""
    styles: Styles
    numbering: Numbering
    press: Press
    paper: Paper
    width: float
    lay_out: Callable[[Element, "Story"], Code]
    """For what holds paragraphs in its turn: a cell, a text box or a footnote."""
    table_style: tuple[Element, ...] = ()
    is_body: bool = False
    """Only there can a page break."""
    on_dark: bool = False
