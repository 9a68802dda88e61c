"""Offering sandboxed code a service whose requests are checked before it sees them."""

from collections.abc import Awaitable, Callable
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError

from dabhand.errors import BadInput, explain
from dabhand.runs.context import RunContext
from dabhand.sandbox.jobs import Asker
from dabhand.sandbox.service import Sandboxes
from dabhand.text import well_formed
from dabhand_kit.formulas import BadFormula

R = TypeVar("R", bound=BaseModel)
Reply = dict[str, Any]


def offer(
    sandboxes: Sandboxes,
    name: str,
    request: type[R],
    answer: Callable[[RunContext, Asker, R], Awaitable[object]],
) -> None:
    async def service(run: RunContext, asker: Asker, arguments: dict[str, Any]) -> object:
        try:
            return await answer(run, asker, request.model_validate(well_formed(arguments)))
        except ValidationError as error:
            raise BadInput(f"{explain(error.errors())}.") from None
        except BadFormula as error:
            raise BadInput(str(error)) from None
        except RecursionError:
            raise BadInput("A formula or a condition is too many steps deep.") from None

    sandboxes.offer(name, service)
