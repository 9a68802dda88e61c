from dataclasses import dataclass

from dabhand.workflows.language.faults import WorkflowFault
from dabhand.workflows.language.syntax import Workflow


@dataclass(frozen=True)
class Compiled:
    """A workflow with no errors."""

    workflow: Workflow
    warnings: tuple[WorkflowFault, ...] = ()
    permissions: tuple[str, ...] = ()
    """All that it may need, on any branch."""
    independent: frozenset[str] = frozenset()
    """The steps that need not wait their turn."""
    depth: int = 0
    """How far its calls of other skills go."""
    steps: int = 0
    """With those of the skills that it calls."""
