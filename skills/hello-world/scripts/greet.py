"""Greet someone by name."""

import argparse

from dabhand_kit.script import finish


def greeting(name: str) -> str:
    return f"Hello, {' '.join(name.split()) or 'world'}!"


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--name", default="world")
    finish({"greeting": greeting(parser.parse_args().name)}, did="Wrote a greeting")
