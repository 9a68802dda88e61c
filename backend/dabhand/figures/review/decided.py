"""What a script is told of the decisions about one document."""

from dataclasses import dataclass, field


@dataclass(frozen=True)
class Decided:
    """These are fields of `dabhand_kit.figures.Document`."""

    decisions: tuple[str, ...] = ()
    accepted: tuple[str, ...] = ()
    left_out: bool = False
    set_aside: dict[str, str] = field(default_factory=dict)
