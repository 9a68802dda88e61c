"""What a Python function and an HTTP endpoint share, as tools."""

from collections.abc import Sequence
from datetime import date, datetime
from typing import Any

from jsonschema import Draft202012Validator, FormatChecker
from jsonschema.validators import extend
from pydantic import RootModel

from dabhand.accounts.caller import Grant
from dabhand.errors import DabhandError
from dabhand.tools.schema_tool import Given, SchemaTool, in_words
from dabhand.tools.tool import Result

_FORMATS = FormatChecker(())
# To JSON Schema, 3.0 is an integer.
_TYPES = Draft202012Validator.TYPE_CHECKER.redefine("integer", lambda _, it: type(it) is int)
_Strict = extend(Draft202012Validator, type_checker=_TYPES)  # type: ignore[no-untyped-call]


@_FORMATS.checks("date", ValueError)
def _is_date(value: object) -> bool:
    return not isinstance(value, str) or bool(date.fromisoformat(value))


@_FORMATS.checks("date-time", ValueError)
def _is_time(value: object) -> bool:
    return not isinstance(value, str) or bool(datetime.fromisoformat(value))


class Value(Result, RootModel[Any]):
    def for_model(self) -> dict[str, Any]:
        return {"result": self.root}


class AddedTool(SchemaTool[Value]):
    grant = Grant.USE_TOOLS
    result = Value
    formats = _FORMATS
    may: Sequence[str]
    """Its permissions, in plain words."""
    secrets: Sequence[str]
    """Those that it is off without."""
    line: int | None = None

    def accept(self, given: dict[str, Any]) -> Given:
        """Models and forms say null for an argument that they leave out."""
        known = self.schema["properties"]

        def is_left_out(name: str) -> bool:
            return given[name] is None and not _Strict(known.get(name, False)).is_valid(None)

        return super().accept({name: given[name] for name in given if not is_left_out(name)})

    def doing(self, arguments: Given) -> str:
        return f"Using {self._title}"

    def done(self, arguments: Given, result: Value) -> str:
        return f"Used {self._title}"

    @property
    def _title(self) -> str:
        return f"the tool “{self.name.replace('_', ' ')}”"

    def _checked(self, value: Any) -> Value:
        faults = _Strict(self.result_schema, format_checker=_FORMATS).iter_errors(value)
        if fault := next(faults, None):
            raise self._unfit(in_words(fault))
        return Value(value)

    def _unfit(self, why: str) -> DabhandError:
        return DabhandError(f"The result of {self.name} does not fit its declared type: {why}.")
