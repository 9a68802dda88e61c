"""What one run may use, with all the skills that it calls."""

import asyncio

from dabhand.errors import TooLarge

WIDTH = 8
"""The most calls that work at once, and the most rounds of a parallel loop."""
_MOST_STEPS = 100_000
_MOST_FOR_ONE, _MOST_FOR_ALL = 50_000_000, 250_000_000
"""Characters, of one value and of all that a run keeps."""
_FOR_AN_ENTRY = 50
_MOST_DEPTH = 200


class Limits:
    def __init__(self) -> None:
        self.turns = asyncio.Semaphore(WIDTH)
        self._steps = 0
        self._kept = 0

    async def count_step(self) -> None:
        self._steps += 1
        if self._steps > _MOST_STEPS:
            raise TooLarge(
                f"A run may take at most {_MOST_STEPS:,} steps, counting each round of a loop. "
                "Give it less to do at once."
            )
        # Rounds that call no tool would otherwise hold up the server, and could not be stopped.
        await asyncio.sleep(0)

    def keep(self, value: object, line: int) -> None:
        self._kept += size_of(value, line)
        if self._kept > _MOST_FOR_ALL:
            raise _too_large("The run's values have", _MOST_FOR_ALL, line)


def size_of(value: object, line: int) -> int:
    """It gives up early, since forty `set`s of [a, a] make a list that nothing could go through."""
    size, level = 0, [value]
    for _ in range(_MOST_DEPTH):
        below: list[object] = []
        for one in level:
            if isinstance(one, str):
                size += len(one)
            elif isinstance(one, list | dict):
                size += _FOR_AN_ENTRY * len(one)
                below += one.values() if isinstance(one, dict) else one
            if size > _MOST_FOR_ONE:
                raise _too_large("A value has", _MOST_FOR_ONE, line)
        if not (level := below):
            return size
    raise TooLarge(f"A value on line {line} of the workflow is nested over {_MOST_DEPTH} deep.")


def _too_large(what: str, most: int, line: int) -> TooLarge:
    return TooLarge(
        f"{what} grown past {most // 1_000_000} MB, on line {line} of the workflow. "
        "Pass large data from step to step in files."
    )
