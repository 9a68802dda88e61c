"""An Office file as a zip of parts, which is written back as the same bytes every time."""

import io
import re
import zipfile
import zlib
from typing import Any

from lxml import etree

from dabhand_kit.handing.survey import DIGEST
from dabhand_kit.reading.document import Unreadable
from dabhand_kit.reading.formats import refusals
from dabhand_kit.reading.formats.kinds import LARGEST_UNPACKED

TYPES = "[Content_Types].xml"

_CORE = "docProps/core.xml"
_PROPERTIES = "docProps/custom.xml"
_OFFICE = "http://schemas.openxmlformats.org/officeDocument/2006"


class Parts:
    """Those that are not asked for go back as they came. Raises `Unreadable`."""

    _CLOCK_TIMES: tuple[str, ...] = ("modified",)
    """The properties that a library may stamp on a file as it saves it."""

    def __init__(self, content: bytes) -> None:
        try:
            with zipfile.ZipFile(io.BytesIO(content)) as archive:
                if sum(member.file_size for member in archive.infolist()) > LARGEST_UNPACKED:
                    raise refusals.too_large(LARGEST_UNPACKED)
                self.parts = {name: archive.read(name) for name in archive.namelist()}
        except (zipfile.BadZipFile, zlib.error):
            raise self._damaged() from None
        self._trees: dict[str, Any] = {}

    def tree(self, part: str) -> Any:
        if part not in self._trees:
            parser = etree.XMLParser(resolve_entities=False)
            try:
                self._trees[part] = etree.fromstring(self.parts[part], parser)
            except (KeyError, etree.XMLSyntaxError):
                raise self._damaged() from None
        return self._trees[part]

    def to_bytes(self) -> bytes:
        for name, tree in self._trees.items():
            self.parts[name] = etree.tostring(
                tree, xml_declaration=True, encoding="UTF-8", standalone=True
            )
        content = io.BytesIO()
        with zipfile.ZipFile(content, "w") as archive:
            for name, part in self.parts.items():
                # A bare ZipInfo is dated 1980, and not now.
                archive.writestr(zipfile.ZipInfo(name), part, zipfile.ZIP_DEFLATED)
        return content.getvalue()

    def get_property(self, name: str) -> str | None:
        if _PROPERTIES not in self.parts:
            return None
        text: str | None = self.tree(_PROPERTIES).findtext(f"*[@name='{name}']/*")
        return text

    def set_digest(self, digest: str | None) -> None:
        """A custom property outlasts a save in any office program, and a keyword a PDF export."""
        self._set_property(DIGEST, digest or "")
        self.remove_clock_times()
        if _CORE in self.parts:
            core = self.tree(_CORE)
            if (keywords := core.find("{*}keywords")) is None:
                keywords = add_child(core, "keywords")
            theirs = re.sub(rf"[,;\s]*{DIGEST}:\w*", "", keywords.text or "").lstrip(",; ")
            keywords.text = ", ".join(filter(None, [theirs, digest and f"{DIGEST}:{digest}"]))

    def remove_clock_times(self) -> None:
        if _CORE in self.parts:
            etree.strip_elements(self.tree(_CORE), *(f"{{*}}{name}" for name in self._CLOCK_TIMES))

    def _set_property(self, name: str, text: str) -> None:
        if _PROPERTIES not in self.parts:
            self._add_properties_part()
        properties = self.tree(_PROPERTIES)
        for old in properties.findall(f"*[@name='{name}']"):
            properties.remove(old)
        pid = max((int(other.get("pid", "1")) for other in properties), default=1) + 1
        new = add_child(properties, "property", name=name, pid=str(pid))
        new.set("fmtid", "{D5CDD505-2E9C-101B-9397-08002B2CF9AE}")
        etree.SubElement(new, f"{{{_OFFICE}/docPropsVTypes}}lpwstr").text = text

    def _add_properties_part(self) -> None:
        self.parts[_PROPERTIES] = (
            f'<Properties xmlns="{_OFFICE}/custom-properties" xmlns:vt="{_OFFICE}/docPropsVTypes"/>'
        ).encode()
        add_child(
            self.tree(TYPES),
            "Override",
            PartName=f"/{_PROPERTIES}",
            ContentType="application/vnd.openxmlformats-officedocument.custom-properties+xml",
        )
        add_child(
            self.tree("_rels/.rels"),
            "Relationship",
            Id="rIdDabhand",
            Type=f"{_OFFICE}/relationships/custom-properties",
            Target=_PROPERTIES,
        )

    def _damaged(self) -> Unreadable:
        return refusals.damaged()


def add_child(parent: Any, tag: str, /, **attributes: str) -> Any:
    """In its parent's namespace."""
    return etree.SubElement(parent, parent.tag[: parent.tag.find("}") + 1] + tag, attributes)
