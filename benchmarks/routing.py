"""How well skills are found, or what 10,000 of them cost. It exits with 1 if a target is missed."""

import argparse
import os
import sys
from pathlib import Path

from routing_quality import quality
from routing_scale import scale

_PASSED_ON = ("sandbox", "embedding_model", "embedding_folder")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "skills",
        nargs="?",
        type=Path,
        help="A folder of skills and requests, to measure the ranking on. Without it, scale.",
    )
    data = parser.parse_args().skills
    given = {name: os.environ.get(f"DABHAND_{name.upper()}") for name in _PASSED_ON}
    settings: dict[str, object] = {"sandbox": "bubblewrap", "sandbox_pool": 0}
    settings |= {name: value for name, value in given.items() if value}
    if missed := quality(data, settings) if data else scale(settings):
        sys.exit(f"Missed the target for: {'; '.join(missed)}")


if __name__ == "__main__":
    main()
