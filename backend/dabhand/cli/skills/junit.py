"""Results as JUnit XML, with a suite for each skill."""

from collections import Counter
from collections.abc import Iterator, Sequence
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from dabhand.cli.skills.library import Json
from dabhand.wording import visible

_TAGS = {"failed": "failure", "not_run": "skipped"}


def junit(skills: Sequence[Json], refused: Sequence[Json]) -> bytes:
    """What could not even be read is a failure, or CI would show it as nothing at all."""
    suites = [*skills, *({"name": one["path"], "results": [_unread(one)]} for one in refused)]
    root = Element("testsuites", _totals([one for suite in suites for one in suite["results"]]))
    for suite in suites:
        name = _fit(suite["name"])
        element = SubElement(root, "testsuite", {"name": name, **_totals(suite["results"])})
        properties = {
            f"{score['of']}.{measure}": str(score[measure])
            for score in suite.get("comparison", [])
            for measure in ("pass_rate", "tokens", "seconds")
            if score["pass_rate"] is not None
        }
        if properties:
            holder = SubElement(element, "properties")
            for key, value in properties.items():
                SubElement(holder, "property", name=key, value=value)
        element.extend(_case(name, result) for result in _told_apart(suite["results"]))
        if warnings := suite.get("warnings"):
            SubElement(element, "system-out").text = _fit("\n".join(warnings))
    indent(root)
    written: bytes = tostring(root, encoding="utf-8", xml_declaration=True)
    return written + b"\n"


def _told_apart(results: Sequence[Json]) -> Iterator[Json]:
    """CI would show two tests of one name as one."""
    seen = Counter[str]()
    for result in results:
        seen[name := result["name"]] += 1
        yield result if seen[name] == 1 else {**result, "name": f"{name} ({seen[name]})"}


def _case(skill: str, result: Json) -> Element:
    case = Element(
        "testcase",
        classname=f"{skill}.{result['kind']}",
        name=_fit(result["name"]),
        time=str(result["seconds"]),
    )
    if tag := _TAGS.get(result["outcome"]):
        why = SubElement(case, tag, message=_fit(" ".join(result["reasons"])))
        why.text = _fit("\n".join([*result["reasons"], result["detail"]]))
    return case


def _totals(results: Sequence[Json]) -> dict[str, str]:
    outcomes = [result["outcome"] for result in results]
    return {
        "tests": str(len(results)),
        "failures": str(outcomes.count("failed")),
        "errors": "0",
        "skipped": str(outcomes.count("not_run")),
        "time": f"{sum(result['seconds'] for result in results):.2f}",
    }


def _unread(refused: Json) -> Json:
    result = {"kind": "file", "name": refused["path"], "outcome": "failed", "seconds": 0}
    return {**result, "reasons": [refused["reason"]], "detail": ""}


def _fit(text: str) -> str:
    """XML has no way to spell a control character."""
    return "\n".join(visible(line.expandtabs(4), 5000) for line in text.splitlines())
