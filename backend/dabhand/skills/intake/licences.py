"""Under which licence a skill is offered."""

import re
from collections.abc import Iterable

from dabhand.skills.contents import Contents
from dabhand.skills.intake.shipment import Licence
from dabhand.skills.skill import Skill
from dabhand.text import decode
from dabhand.wording import shortened

MOST_LICENCE_BYTES = 200_000
_FILE = re.compile(r"(?:(?:un)?licen[cs]e|copying)(?:[-_.][\w.-]*)?", re.IGNORECASE)
_CODE = (".py", ".js", ".ts", ".sh", ".json", ".yml", ".yaml", ".png", ".pdf")
# A licence may name others further down, so a title counts only near the top.
_TITLES = {
    "gnu affero general public license": "AGPL-3.0",
    "gnu lesser general public license": "LGPL",
    "gnu general public license version 3": "GPL-3.0",
    "gnu general public license version 2": "GPL-2.0",
    "apache license version 2 0": "Apache-2.0",
    "mozilla public license version 2 0": "MPL-2.0",
    "attribution noncommercial sharealike 4 0": "CC-BY-NC-SA-4.0",
    "attribution noncommercial 4 0": "CC-BY-NC-4.0",
    "attribution sharealike 4 0": "CC-BY-SA-4.0",
    "attribution 4 0": "CC-BY-4.0",
    "cc0 1 0": "CC0-1.0",
    "mit license": "MIT",
}
_PHRASES = {
    "permission is hereby granted free of charge to any person": "MIT",
    "permission to use copy modify and or distribute this software": "ISC",
    "may be used to endorse or promote products derived from this software": "BSD-3-Clause",
    "redistribution and use in source and binary forms": "BSD-2-Clause",
    "free and unencumbered software released into the public domain": "Unlicense",
}


def licence_of(skill: Skill, contents: Contents) -> Licence | None:
    name = licence_file(contents.files)
    file = contents.files[name] if name else None
    found = licence_in(file.read()) if file and file.size <= MOST_LICENCE_BYTES else None
    return Licence(name=skill.licence, text=found and found.text) if skill.licence else found


def licence_file(names: Iterable[str]) -> str | None:
    found = [name for name in names if _FILE.fullmatch(name) and not name.endswith(_CODE)]
    return min(found, key=lambda name: (len(name), name), default=None)


def licence_in(content: bytes) -> Licence | None:
    if not (text := decode(content).replace("\0", "").strip()):
        return None
    words = " ".join(re.findall(r"[a-z0-9]+", text[:8000].lower()))
    names = [name for title, name in _TITLES.items() if title in words[:400]]
    names += [name for phrase, name in _PHRASES.items() if phrase in words[:2500]]
    first_line = shortened(text.partition("\n")[0].strip("# "), 80)
    return Licence(name=names[0] if names else first_line or "Its own", text=text)


def are_alike(name: str, stated: str) -> bool:
    """As "Apache-2.0" and "Apache 2.0 License" are."""
    first, second = (re.sub(r"[\W_]|licen[cs]e", "", one.lower()) for one in (name, stated))
    return second.startswith(first)
