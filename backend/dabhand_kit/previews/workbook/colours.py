"""Excel's three ways to name a colour: by value, by theme and tint, and by an old index."""

import colorsys
import re

from openpyxl.styles.colors import COLOR_INDEX

from dabhand_kit.previews.parts import Element, parse, setting

_THEME_ORDER = ("lt1", "dk1", "lt2", "dk2", *(f"accent{n}" for n in range(1, 7)), "hlink")
_OFFICE = "FFFFFF 000000 E7E6E6 44546A 4472C4 ED7D31 A5A5A5 FFC000 5B9BD5 70AD47 0563C1"


class Colours:
    def __init__(self, theme: str) -> None:
        scheme = parse(theme.encode()).find(".//{*}clrScheme") if theme else None
        self._theme = [
            setting(scheme, f"{name}/srgbClr")
            or setting(scheme, f"{name}/sysClr", "lastClr")
            or own
            for name, own in zip(_THEME_ORDER, _OFFICE.split(), strict=True)
        ]

    def of(self, colour: Element | None) -> str | None:
        """As #rrggbb, or None for "automatic"."""
        if colour is None:
            return None
        tint = float(colour.get("tint", "0"))
        if (theme := colour.get("theme")) is not None:
            return self.of_theme(int(theme), tint)
        index = int(colour.get("indexed", len(COLOR_INDEX)))
        return _tinted(colour.get("rgb") or (COLOR_INDEX[index] if index < 64 else ""), tint)

    def of_theme(self, index: int, tint: float = 0) -> str | None:
        return _tinted(self._theme[index], tint) if index < len(self._theme) else None


def _tinted(written: str, tint: float) -> str | None:
    if not re.fullmatch(r"[0-9A-Fa-f]{6,8}", written):
        return None
    hue, light, saturation = colorsys.rgb_to_hls(*(n / 255 for n in bytes.fromhex(written[-6:])))
    tint = min(max(tint, -1), 1)
    light = light * (1 + tint) if tint < 0 else light + (1 - light) * tint
    return "#" + bytes(round(n * 255) for n in colorsys.hls_to_rgb(hue, light, saturation)).hex()
