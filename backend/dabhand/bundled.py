"""Where the page, the skills and the images' sources are: in a wheel, or in the checkout."""

from pathlib import Path

_PACKED = Path(__file__).parent / "_bundled"
_CHECKOUT = Path(__file__).parents[2]

PAGE = _PACKED / "page" if _PACKED.is_dir() else _CHECKOUT / "frontend" / "dist"
SKILLS = _PACKED / "skills" if _PACKED.is_dir() else _CHECKOUT / "skills"
PATTERNS = (_PACKED if _PACKED.is_dir() else _CHECKOUT) / "patterns"
SANDBOX_IMAGES = (_PACKED if _PACKED.is_dir() else _CHECKOUT) / "sandbox-images"
