"""The house colours, as RRGGBB."""

DEFAULT_ACCENT = "1F6F6B"
INK, GREY, RULE, TINT, MUTED = "1F2933", "667380", "D9DEE3", "F1F5F5", "A9B3BC"

_OTHERS = ("C2691D", "4A67A8", "8B5A9E", "6B8E23", "A8474A")


def series_colour(accent: str, number: int) -> str:
    colours = (accent, *_OTHERS)
    return colours[number % len(colours)]


def tint_of(accent: str) -> str:
    """A pale background that goes with it."""
    if accent == DEFAULT_ACCENT:
        return TINT
    return (
        bytes(255 - (255 - channel) * 7 // 100 for channel in bytes.fromhex(accent)).hex().upper()
    )


def is_dark(colour: str) -> bool:
    """Whether white text can be read on it."""
    red, green, blue = bytes.fromhex(colour)
    return 0.299 * red + 0.587 * green + 0.114 * blue < 150
