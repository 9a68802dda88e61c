"""The closing pages that say which file each figure was read from, as a Word report's do."""

import json
from collections.abc import Mapping, Sequence

import typst

from dabhand_kit.handing.citations import INTRODUCTION, Citation
from dabhand_kit.handing.survey import SOURCES
from dabhand_kit.outline.colours import GREY, INK, RULE
from dabhand_kit.pdf import fonts

SMALL = 9
"""The size of their type, here and in a Word report. They end where another begins."""

_MOST_CITATIONS = 3000
"""More would not fit in a sandbox's memory."""
_PAGES = b"""
#let given = json(bytes(sys.inputs.given))
#let (ink, grey, rule) = given.colours.map(rgb)
#set document(date: none)
#set page(width: given.width * 1pt, height: given.height * 1pt, margin: given.margin * 1pt)
#set text(font: given.font, size: 10.5pt, fill: ink, hyphenate: false)
#show regex("[!-~]{28,}"): word => word.text.clusters().map(box).join()
#text(size: 14pt, heading(text(size: 14pt, given.heading)))
#v(6pt)
#given.introduction

#set text(size: given.size * 1pt)
#if given.cited.len() > 0 {
  table(
    columns: (3fr, 4fr, 2fr),
    stroke: none,
    inset: (x: 5pt, y: 3.5pt),
    table.header(..("File", "Read", "Where").map(strong)),
    ..for (file, citations) in given.cited {
      (table.hline(stroke: 0.5pt + rule),)
      for (number, (what, where)) in citations.enumerate() {
        (if number == 0 { file }, what, text(fill: grey, where))
      }
    },
    table.hline(stroke: 0.5pt + rule),
  )
}
#for note in given.notes { par(note) }
"""


def sources_pages(
    cited: Mapping[str, Sequence[Citation]], notes: Sequence[str], width: float, height: float
) -> bytes:
    each = max(_MOST_CITATIONS // max(len(cited), 1), 1)
    is_too_long = sum(map(len, cited.values())) > _MOST_CITATIONS
    given = {
        "heading": SOURCES,
        "introduction": INTRODUCTION,
        "cited": [
            (file, _first(read, each) if is_too_long else read) for file, read in cited.items()
        ],
        "notes": notes,
        "width": width,
        "height": height,
        "margin": min(width, height) * 0.11,
        "font": fonts.SANS,
        "size": SMALL,
        "colours": (INK, GREY, RULE),
    }
    available = fonts.at_hand(typsts_own=False)
    inputs = {"given": json.dumps(given)}
    content = typst.compile(_PAGES, font_paths=available, sys_inputs=inputs, timestamp=0)
    assert content
    return content


def _first(citations: Sequence[Citation], count: int) -> list[Citation]:
    more = len(citations) - count
    return [*citations[:count], *([(f"and {more:,} more", "")] if more > 0 else [])]
