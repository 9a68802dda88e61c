"""What a workflow will read from the drive, as far as its text shows."""

from dataclasses import dataclass

from dabhand.workflows.language.syntax import Expression, Reference, Step, Workflow, within

_READERS = {"choose_files": "folder", "extract": "files"}


@dataclass(frozen=True)
class Sources:
    folders: list[str]
    """The inputs that name one, even where they are declared as text."""
    files: list[str]
    """The inputs that name one."""
    fixed: list[str]
    """Paths that are written in the workflow."""
    usual: list[str]
    """Those that it reads if it is given no folder."""


def sources_of(workflow: Workflow) -> Sources:
    read, usual = list[Expression](), list[Expression]()
    for step in within(*workflow.body):
        if isinstance(step, Step) and step.use.name in _READERS:
            given = step.use.arguments.get(_READERS[step.use.name])
            read += given if isinstance(given, list) else [given]
            usual.append(step.use.arguments.get("usual"))
    named = {one.name for one in read if isinstance(one, Reference)}
    return Sources(
        folders=[
            one.name
            for one in workflow.inputs
            if one.type == "folder" or (one.type == "string" and one.name in named)
        ],
        files=[one.name for one in workflow.inputs if one.type == "file"],
        fixed=[one for one in read if isinstance(one, str) and one != "."],
        usual=[one for one in usual if isinstance(one, str)],
    )
