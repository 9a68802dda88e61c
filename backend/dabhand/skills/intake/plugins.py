"""Claude's plugins and marketplaces: which one a skill is in, and what else that holds."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from dabhand.sandbox.protocol import MB
from dabhand.skills.intake.archives.tree import File, Folder
from dabhand.skills.intake.limits import Budget
from dabhand.skills.intake.shipment import Plugin
from dabhand.text import decode, well_formed
from dabhand.wording import listed, shortened

MANIFESTS = ".claude-plugin"
_NEVER_USED = {
    "hooks": "hooks ({}) are never run",
    "commands": "commands ({}) are not imported",
    "agents": "agents ({}) are not imported",
}
_MOST_LISTED = 2000


@dataclass(frozen=True)
class Placed:
    plugin: Plugin
    root: Folder
    licence: str | None


class Plugins:
    def __init__(self, folders: Sequence[Folder], budget: Budget) -> None:
        self.notes: list[str] = []
        self._all: list[Placed] = []
        self._at: dict[Folder, Placed] = {}
        self._naming: dict[Folder, Placed] = {}
        self._budget = budget
        holders = [folder for folder in folders if MANIFESTS in folder.children]
        for folder in holders:
            self._read_marketplace(folder)
        for folder in holders:
            if folder not in self._at and folder.find(f"{MANIFESTS}/plugin.json"):
                self._add(folder, {})

    def of(self, skill: Folder) -> Placed | None:
        """Several plugins may share a root, and each then lists its own skills."""
        for folder in skill.upwards():
            if placed := self._naming.get(folder) or self._at.get(folder):
                return placed
        return None

    def without_skills(self, used: set[str]) -> list[str]:
        names = sorted({one.plugin.name for one in self._all} - used)
        said = f"Nothing is taken from plugins that have no skills: {listed(names)}."
        return [f"{said} Hooks, commands and agents are never run."] if names else []

    def _read_marketplace(self, folder: Folder) -> None:
        market, elsewhere = self._json(folder.find(f"{MANIFESTS}/marketplace.json")), []
        base = _mapping(market.get("metadata")).get("pluginRoot")
        for entry in map(_mapping, _items(market.get("plugins"))):
            source = entry.get("source", ".")
            root = isinstance(source, str) and (
                folder.find(f"{base}/{source}") or folder.find(source)
            )
            if isinstance(root, Folder):
                self._add(root, entry)
            elif name := _text(entry.get("name")):
                elsewhere.append(name)
        if elsewhere:
            self.notes.append(
                f"Its marketplace lists plugins that are kept elsewhere: {listed(elsewhere)}. "
                "They were not fetched. Import each from its own address."
            )

    def _add(self, root: Folder, entry: dict[str, Any]) -> None:
        manifest = self._json(root.find(f"{MANIFESTS}/plugin.json"))
        keys = manifest | entry
        servers = self._named(root, keys.get("mcpServers"), "mcpServers", ".mcp.json")
        parts = {
            "hooks": self._named(root, keys.get("hooks"), "hooks", "hooks/hooks.json"),
            "commands": _files(root, keys.get("commands"), "commands"),
            "agents": _files(root, keys.get("agents"), "agents"),
        }
        self._budget.look_ups.add(sum(map(len, parts.values())) + 20)
        plugin = Plugin(
            name=_text(keys.get("name")) or root.name or "plugin",
            version=_text(keys.get("version")),
            mcp_servers=servers[:50],
            left_out=[
                f"The plugin's {_NEVER_USED[kind].format(listed(names))}."
                for kind, names in parts.items()
                if names
            ],
        )
        self._all.append(placed := Placed(plugin, root, _text(keys.get("license"))))
        self._at.setdefault(root, placed)
        for path in _items(keys.get("skills")):
            named = root.find(path) if isinstance(path, str) else None
            if isinstance(named, Folder) and root in named.upwards():
                self._naming.setdefault(named, placed)

    def _named(self, root: Folder, given: object, key: str, usual_file: str) -> list[str]:
        """The keys of what is given in place, in files that are named, or in the usual file."""
        names: list[str] = []
        for one in [usual_file, *_items(given)[:20]]:
            found = self._json(root.find(one)) if isinstance(one, str) else _mapping(one)
            names += filter(None, map(_text, list(_mapping(found.get(key, found)))[:100]))
        return list(dict.fromkeys(names))

    def _json(self, file: File | Folder | None) -> dict[str, Any]:
        if not isinstance(file, File):
            return {}
        self._budget.interim_bytes.add(file.stored.size)  # Many entries can name one file.
        try:
            return _mapping(json.loads(decode(file.stored.head(2 * MB))))
        except (ValueError, RecursionError):
            self.notes.append(f"{file.path} is not valid JSON, and was passed over.")
            return {}


def _files(root: Folder, given: object, usual_folder: str) -> list[str]:
    names: list[str] = []
    paths = [one for one in _items(given) if isinstance(one, str)]
    for node in dict.fromkeys(filter(None, map(root.find, [usual_folder, *paths]))):
        names += node.children if isinstance(node, Folder) else [node.path.rpartition("/")[2]]
    return list(dict.fromkeys(name.removesuffix(".md") for name in names))


def _mapping(value: object) -> dict[str, Any]:
    return value if isinstance(value, dict) else {}


def _items(value: object) -> list[object]:
    return value[:_MOST_LISTED] if isinstance(value, list) else [value] if value else []


def _text(value: object) -> str | None:
    text = (
        " ".join(well_formed(value[:200]).replace("\0", "").split())
        if isinstance(value, str)
        else ""
    )
    return shortened(text, 100) or None
