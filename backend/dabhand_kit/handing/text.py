"""Surveying and filling in Markdown or plain text. It has nowhere to keep a digest."""

from dabhand_kit.handing.survey import Filling, Passage, Survey
from dabhand_kit.reading.formats.text import decode
from dabhand_kit.references import REFERENCE


def survey(content: bytes) -> Survey:
    lines = enumerate(decode(content).splitlines(), 1)
    return Survey([Passage(text, f"line {number}") for number, text in lines if text.strip()])


def fill(content: bytes, filling: Filling) -> bytes:
    if not filling.references:
        return content
    return REFERENCE.sub(lambda found: filling.references[found[0]].text, decode(content)).encode()
