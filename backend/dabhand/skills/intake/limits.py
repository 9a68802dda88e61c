"""How much one import may hold."""

from dabhand.errors import TooLarge
from dabhand.sandbox.protocol import MB

MOST_PACKED_BYTES = 500 * MB
MOST_UNPACKED_BYTES = 1024 * MB
MOST_ENTRIES = 100_000
MOST_RATIO = 200
ANY_RATIO_BYTES = 32 * MB
"""Below this it does no harm, and a small archive of text can have any ratio."""
MOST_DEPTH = 64
MOST_SKILLS = 10_000
MOST_SECONDS = 300

_ADVICE = "Import only the skills that you need."


class Meter:
    def __init__(self, most: int, excess: str) -> None:
        self._left = most
        self._excess = excess

    def require(self, amount: int) -> None:
        if amount > self._left:
            raise TooLarge(f"{self._excess}, the most that an import may. {_ADVICE}")

    def add(self, amount: int = 1) -> None:
        self.require(amount)
        self._left -= amount


def arriving() -> Meter:
    return Meter(MOST_PACKED_BYTES, f"It weighs more than {MOST_PACKED_BYTES // MB} MB")


class Budget:
    """Shared by an archive and those inside it."""

    def __init__(self, packed_bytes: int) -> None:
        most = max(ANY_RATIO_BYTES, packed_bytes * MOST_RATIO)
        excess = f"It unpacks to more than {MOST_RATIO} times its own size"
        if most > MOST_UNPACKED_BYTES:
            most, excess = MOST_UNPACKED_BYTES, "It unpacks to more than 1 GB"
        self.file_bytes = Meter(most, excess)
        self.interim_bytes = Meter(most, excess)
        """What is read on the way: the tar inside a gzip, git's deltas, and what is parsed."""
        self.entries = Meter(MOST_ENTRIES, f"It holds more than {MOST_ENTRIES:,} files and folders")
        self.folders = Meter(MOST_ENTRIES, f"It holds more than {MOST_ENTRIES:,} folders")
        """A path can imply folders that have no entry."""
        self.skills = Meter(MOST_SKILLS, f"It holds more than {MOST_SKILLS:,} skills")
        # A file counts for each skill that it is in, so that links and nesting multiply nothing.
        self.skills_files = Meter(500_000, "Its skills together use more than 500,000 files")
        self.skills_bytes = Meter(4096 * MB, "Its skills together use more than 4 GB")
        self.look_ups = Meter(3_000_000, "Its skills together name more than 3 million paths")
