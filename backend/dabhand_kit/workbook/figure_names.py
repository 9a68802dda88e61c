"""A figure inside a formula. It is given a name, so that it can be told from a typed number."""

import re

from dabhand_kit.parts import add_child
from dabhand_kit.references import REFERENCE
from dabhand_kit.workbook.package import Element, Package
from dabhand_kit.workbook.spelling import TEXT

NAME = re.compile(r"(?<![\w.])Figure_(\d+)\b")

_AFTER_NAMES = ("sheets", "functionGroups", "externalReferences")


def name_references(package: Package) -> None:
    """=B2*{{f17}} becomes =B2*Figure_17, and that name stands for the text "{{f17}}"."""
    names: dict[str, str] = {}
    for sheet in map(package.tree, package.sheets().values()):
        for formula in sheet.iterfind("{*}sheetData/*/*/{*}f"):
            if "{{" in (formula.text or ""):
                names |= {name_of(one): one["id"] for one in REFERENCE.finditer(formula.text)}
                formula.text = with_names(formula.text)
    for name, id in names.items():
        _defined(package, name).text = '"{{' + id + '}}"'


def with_names(formula: str) -> str:
    def named(found: re.Match[str]) -> str:
        if not found[0].startswith('"'):
            return name_of(found)
        if alone := REFERENCE.fullmatch(found[0][1:-1]):
            return name_of(alone)
        joined = REFERENCE.sub(lambda one: f'"&{name_of(one)}&"', found[0])
        return joined if joined == found[0] else f"({joined})"

    return re.sub(f"{TEXT}|{REFERENCE.pattern}", named, formula)


def name_of(reference: re.Match[str]) -> str:
    return f"Figure_{reference['id'][1:]}"


def figure_names(package: Package) -> dict[str, Element]:
    names = package.tree(package.main).iter("{*}definedName")
    return {one.get("name"): one for one in names if NAME.fullmatch(one.get("name", ""))}


def literal(type: str, value: str) -> str:
    """A figure's value as a formula writes it."""
    if type == "date":
        return "DATE({},{},{})".format(*map(int, value.split("-")))
    return f"{float(value):.15G}" if type == "number" else '"' + value.replace('"', '""') + '"'


def _defined(package: Package, name: str) -> Element:
    if (known := figure_names(package).get(name)) is not None:
        return known
    main = package.tree(package.main)
    if (names := main.find("{*}definedNames")) is None:
        before = [*main.iterchildren(*(f"{{*}}{tag}" for tag in _AFTER_NAMES))][-1]
        before.addnext(names := add_child(main, "definedNames"))
    return add_child(names, "definedName", name=name)
