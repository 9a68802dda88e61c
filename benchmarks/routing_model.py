"""A model that answers with the size of what it was sent, tools included."""

import json
from typing import Any

from instant_model import Reply, serve


def _measuring(request: dict[str, Any]) -> Reply:
    system, *_ = request["messages"]
    return [str(len(system["content"]) + len(json.dumps(request["tools"], ensure_ascii=False)))]


if __name__ == "__main__":
    serve(_measuring)
