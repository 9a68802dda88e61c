"""Where on the page a floating picture or shape stands."""

from typesetting.code import Code, points
from word.parts import Element, attribute, child
from word.story import Story
from word.styles import whole

EMU = 12700
"""Of Word's drawing units in a point."""


def position_of(frame: Element, width: float, height: float, story: Story) -> dict[str, Code]:
    paper, down = story.paper, child(frame, "positionV")
    x = points(along(child(frame, "positionH"), paper.width, paper.left, paper.right, width))
    if attribute(down, "relativeFrom") in ("paragraph", "line"):
        return {"x": x, "dy": points(_offset(down))}
    return {"x": x, "y": points(along(down, paper.height, paper.top, paper.bottom, height))}


def along(position: Element | None, page: float, before: float, after: float, size: float) -> float:
    """How far it starts from the page's edge."""
    if attribute(position, "relativeFrom") in ("page", "leftMargin", "topMargin"):
        before = after = 0
    side = child(position, "align")
    share = {"center": 0.5, "right": 1, "bottom": 1}.get("" if side is None else side.text or "", 0)
    return before + (page - before - after - size) * share + _offset(position)


def _offset(position: Element | None) -> float:
    offset = child(position, "posOffset")
    return 0 if offset is None else whole(offset.text or "") / EMU
