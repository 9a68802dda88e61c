"""What the indexer runs in its sandbox."""

import json
from dataclasses import asdict
from typing import Any

from dabhand_kit.job import INPUT, job
from dabhand_kit.passages.cutting import cut
from dabhand_kit.reading.formats.read import read_document


@job
def read_passages(name: str, most_bytes: int) -> dict[str, Any]:
    """As many as fit, and the place of the first that does not."""
    lines = read_document(INPUT.read_bytes(), name).lines
    passages: list[dict[str, str]] = []
    for passage in map(asdict, cut(lines)):
        most_bytes -= len(json.dumps(passage, ensure_ascii=False).encode()) + 2
        if most_bytes < 0:
            return {"passages": passages, "stops_at": passage["place"]}
        passages.append(passage)
    return {"passages": passages, "stops_at": None}
