"""`function`: one that is built in or that the operator has installed. A skill only names it."""

import asyncio
import inspect
import logging
from collections.abc import Callable
from importlib.metadata import entry_points
from typing import Any

from pydantic import ValidationError, validate_call
from pydantic_core import to_jsonable_python

from dabhand.errors import BadInput, DabhandError, NotFound, explain, suggest
from dabhand.skills.approvals import Approvals
from dabhand.skills.runtimes import built_in
from dabhand.skills.runtimes.tool import SkillTool
from dabhand.skills.service import Skills
from dabhand.skills.skill import Skill
from dabhand.skills.snapshot import Snapshot
from dabhand.storage.database import threaded
from dabhand.tools.call import Call
from dabhand.tools.tool import Result

_ENTRY_POINTS = "dabhand.functions"
_BUILT_IN: dict[str, Callable[..., Any]] = {
    "working_days": built_in.working_days,
    "convert_time": built_in.convert_time,
}
_log = logging.getLogger(__name__)


class Returned(Result):
    data: Any


class FunctionTool(SkillTool[Returned]):
    result = Returned
    most_seconds = 120

    def __init__(self, skill: Skill, skills: Skills, approvals: Approvals) -> None:
        super().__init__(skill, skills)
        self._approvals = approvals
        self.is_independent = skill.declared.entry in _BUILT_IN

    async def _run(self, call: Call, snapshot: Snapshot, values: dict[str, Any]) -> Returned:
        await self._approvals.require(call.run, snapshot)
        name = snapshot.skill.declared.entry
        if name not in _BUILT_IN:
            await call.going_outside()
        try:
            given = await asyncio.to_thread(validate_call(await _find(name)), **values)
            given = await given if inspect.isawaitable(given) else given
            return Returned(data=to_jsonable_python(given, inf_nan_mode="null"))
        except ValidationError as error:
            raise BadInput(f"Wrong arguments for {name}. {explain(error.errors())}.") from None
        except ValueError as error:
            raise BadInput(str(error)) from None
        except DabhandError:
            raise
        except Exception:
            _log.exception("The function %s failed", name)
            raise DabhandError(f"The function {name} failed. The log has the details.") from None


def function_names() -> list[str]:
    """It blocks."""
    return [*_BUILT_IN, *entry_points(group=_ENTRY_POINTS).names]


@threaded
def _find(name: str) -> Callable[..., Any]:
    if name in _BUILT_IN:
        return _BUILT_IN[name]
    installed = entry_points(group=_ENTRY_POINTS)
    if name not in installed.names:
        raise NotFound(f"This server has no function '{name}'. {suggest(name, function_names())}")
    function: Callable[..., Any] = installed[name].load()
    return function
