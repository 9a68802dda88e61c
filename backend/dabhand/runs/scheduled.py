"""What makes a run a schedule's."""

from dataclasses import dataclass

SCHEDULE = "schedule"
"""The key in such a run's request that names the schedule."""


@dataclass(frozen=True)
class Scheduled:
    schedule: str
    run: str
    """The id that the run is to have. A second start with it fails."""
