"""A skill's name, as the standard wants it."""

import re
import unicodedata

from dabhand.skills.standard import LONGEST
from dabhand.wording import shortened


def standard_name(name: str) -> str:
    """Empty if it has no letters or digits."""
    words = re.findall(r"[^\W_]+", unicodedata.normalize("NFKC", name[:1000]).lower())
    return "-".join(words)[: LONGEST["name"]].rstrip("-")


def name_warnings(written: str | None, name: str, folder_name: str) -> list[str]:
    if not written:
        return [f"It has no `name`, so it is called {name}, after its folder."]
    if written != name:
        return [
            f"Its name, “{shortened(written, 80)}”, was changed to {name}. A name is up to "
            f"{LONGEST['name']} lower-case letters, digits and hyphens."
        ]
    if folder_name and unicodedata.normalize("NFKC", folder_name) != name:
        return [f"Its folder is called “{folder_name}”, but it goes by its own name, {name}."]
    return []
