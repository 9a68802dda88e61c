"""A model that answers with the size of what it was sent, tools included."""

import json
from typing import Any

from instant_model import Reply, serve


def _measuring(request: dict[str, Any]) -> Reply:
    return [str(len(json.dumps(request)))]


if __name__ == "__main__":
    serve(_measuring)
