"""The files that the bundled skills write a report from, and the calls that make them do it."""

import json
import shutil
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from dabhand_kit.reports.filling import values_for
from dabhand_kit.reports.layout import Layout
from dabhand_kit.reports.workbook import spec_of
from dabhand_kit.wording import as_file_name

Step = dict[str, Any]

_WORKING = Path("report-parts")


def steps_for(layout: Layout, skill: Path, answers: Mapping[str, str]) -> tuple[str, list[Step]]:
    """The report's name, and the arguments of each `run_script`."""
    plan = layout.summary.plan
    name = ", ".join(filter(None, [as_file_name(plan.title), layout.period]))
    report = f"{name}.{plan.format}"
    _WORKING.mkdir(exist_ok=True)
    if plan.format == "xlsx":
        return report, [_step("xlsx", "build", _saved(spec_of(layout)), report)]
    if not plan.template:
        source = _saved(layout.outline())
        steps = [_step("docx", "build", source, report)] * (plan.format == "docx")
    else:
        # No other skill can open this one's files.
        template = shutil.copyfile(skill / plan.template, _WORKING / "template.docx")
        source = report if plan.format == "docx" else str(_WORKING / "report.docx")
        steps = [_step("docx", "fill", str(template), _saved(values_for(layout, answers)), source)]
    return report, steps + [_step("pdf", "make", source, f"--to={report}")] * (plan.format == "pdf")


def _step(skill: str, script: str, *args: str) -> Step:
    return {"skill": f"bundled:{skill}", "script": f"scripts/{script}.py", "args": [*args]}


def _saved(content: object) -> str:
    path = _WORKING / "content.json"
    path.write_text(json.dumps(content, ensure_ascii=False), encoding="utf-8")
    return str(path)
