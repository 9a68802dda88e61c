"""The settings that a skill declares in plain words, and what may be wrong with their values."""

from collections.abc import Iterator
from typing import Literal

from pydantic import Field

from dabhand.text import Body
from dabhand_kit.customised import values_in

_JOINERS = "\u200c\u200d"
"""They cannot be seen, but Persian and Hindi are spelled with them."""


class Setting(Body):
    key: str
    """For `labels`, the name of a field."""
    kind: Literal["text", "choice", "choices", "list", "labels"] = "text"
    label: str
    hint: str = ""
    choices: list[str] = Field(default_factory=list)
    """An entry of a `list` may end in one, after a colon."""
    no_choice: str = ""
    """What it means for such an entry to have none."""
    usual: str | list[str] = ""
    value: str | list[str] | None = None
    """None while it is the usual one."""
    follows: list[str] = Field(default_factory=list)
    """Keys of settings whose words are part of its usual one, and change it as they change."""
    least: int = 0
    most: int = 60
    """Letters in a text, or entries in a list."""
    longest: int = 60
    """Letters in each entry."""
    forbidden: str = ""
    apart: list[str] = Field(default_factory=list)
    """Names the sets of settings in which no two may be alike, such as one table's headings."""
    is_trigger: bool = False
    """People will ask for the skill by it, as by a report's title."""
    note: str = ""
    """What a model must know once it is changed."""

    def tidied(self, given: str | list[str] | None) -> str | list[str] | None:
        """As it is kept. A text that was emptied is the usual one again."""
        if given is None:
            return None
        entries = (" ".join(one.split()) for one in ([given] if isinstance(given, str) else given))
        kept = [one for one in dict.fromkeys(entries) if self.name_in(one)]
        value = next(iter(kept), None) if self.kind in ("text", "choice") else kept
        return None if value == self.usual and not self.follows else value

    def name_in(self, entry: str) -> str:
        name, colon, choice = entry.rpartition(":")
        is_chosen = self.kind == "list" and colon and choice.strip() in self.choices
        return name.strip() if is_chosen else entry

    def faults(self, value: str | list[str]) -> Iterator[str]:
        if len(value) > self.most:
            unit = "letters" if isinstance(value, str) else "entries"
            yield f"has room for {self.most} {unit}, and has {len(value)}. Shorten it."
        if len(value) < self.least:
            yield f"needs at least {self.least}. Choose more."
        for name in map(self.name_in, [value] if isinstance(value, str) else value):
            if self.kind in ("choice", "choices") and name not in self.choices:
                yield f"cannot be “{name[:60]}”. Choose from: {', '.join(self.choices)}."
            if isinstance(value, list) and len(name) > self.longest:
                yield f"has “{name[:30]}…”, which is over {self.longest} letters. Shorten it."
            if signs := [one for one in name if one in self.forbidden]:
                yield f"cannot have the sign {signs[0]} in it. Take that out."
            if not all(one.isprintable() or one in _JOINERS for one in name):
                yield "has a hidden character in it. Type it afresh."


class SettingGroup(Body):
    heading: str
    about: str = ""
    settings: list[Setting] = Field(max_length=100)


class Customisation(Body):
    groups: list[SettingGroup] = Field(max_length=20)
    takes_template: bool = False
    template: str | None = None
    """The path of its Word template."""

    @property
    def settings(self) -> list[Setting]:
        return [setting for group in self.groups for setting in group.settings]

    @property
    def triggers(self) -> list[str]:
        """One word alone would start the skill too readily."""
        values = (one.tidied(one.value) for one in self.settings if one.is_trigger)
        return [one for one in values if isinstance(one, str) and " " in one]

    def problems(self) -> Iterator[str]:
        values, taken = values_in(self.model_dump()), dict[tuple[str, str], Setting]()
        for setting in self.settings:
            value = (setting.value or []) if setting.kind == "labels" else values[setting.key]
            yield from (f"“{setting.label}” {fault}" for fault in setting.faults(value))
            for name in map(setting.name_in, [value] if isinstance(value, str) else value):
                for among in setting.apart:
                    if other := taken.get((among, name.casefold())):
                        yield _alike(other, setting, name)
                    taken[among, name.casefold()] = setting


def _alike(one: Setting, other: Setting, name: str) -> str:
    if one is other:
        return f"“{one.label}” has “{name}” twice. Take one out."
    return (
        f"“{one.label}” and “{other.label}” cannot both be “{name}”, "
        "since they could not be told apart. Change one."
    )
