"""Making sure that no repair loses `requires_approval`."""

import re
from typing import Any

from dabhand.skills.declaration import asks_each_time
from dabhand.skills.front_matter.as_written import unquoted
from dabhand.skills.front_matter.spelling import APPROVAL

KEPT = f"`{APPROVAL}` is not clearly set, so each use waits for a person, to be on the safe side."
_WRITTEN = re.compile(
    r"""(?:^[^\w\n#]*+|[{,] *+["']?)requires?[ _-]?approval["']?[^\S\n]*+[:：=]([^\n#,}]*+)""",
    re.MULTILINE | re.IGNORECASE,
)


def with_approval(keys: dict[str, Any], text: str) -> dict[str, Any] | None:
    """These keys, made to ask, if any line of the text seems to."""
    reasons = (unquoted(found[1].strip()) for found in _WRITTEN.finditer(text))
    reason = next(filter(asks_each_time, reasons), None)
    if reason is None:
        return None
    overruled = {f"{APPROVAL} (overruled)": keys[APPROVAL]} if APPROVAL in keys else {}
    return keys | overruled | {APPROVAL: reason}
