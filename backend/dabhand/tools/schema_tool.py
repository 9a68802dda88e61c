"""A tool that is defined while the server runs, so that a JSON Schema states its arguments."""

from typing import Any

from jsonschema import Draft202012Validator, FormatChecker, ValidationError
from jsonschema.validators import validator_for
from pydantic import ConfigDict
from referencing import Registry
from referencing.exceptions import Unresolvable

from dabhand.errors import BadInput
from dabhand.tools.tool import Arguments, R, Tool
from dabhand.wording import shortened

_MOST_FAULTS = 5


class Given(Arguments):
    model_config = ConfigDict(extra="allow")


class SchemaTool(Tool[Given, R]):
    """Its `run` finds the checked arguments in `arguments.model_dump()`."""

    arguments = Given
    formats: FormatChecker | None = None

    def __init__(self, name: str, description: str, schema: dict[str, Any]) -> None:
        self.name = name
        self.description = description
        self.schema = schema

    def checked_schema(self) -> dict[str, Any]:
        """As much of the schema as is checked before a call."""
        return self.schema

    def accept(self, given: dict[str, Any]) -> Given:
        schema = self.checked_schema()
        # An empty registry, so that a `$ref` to an address is never fetched.
        kind = validator_for(schema, Draft202012Validator)
        checker = kind(schema, registry=Registry(), format_checker=self.formats)
        try:
            faults = [in_words(fault) for fault in checker.iter_errors(given)]
        except (Unresolvable, RecursionError):
            raise BadInput(f"{self.name} has a schema that refers to a missing part.") from None
        if faults:
            raise BadInput(f"Wrong arguments for {self.name}. {'; '.join(faults[:_MOST_FAULTS])}.")
        return Given.model_validate(given)


def in_words(fault: ValidationError) -> str:
    while fault.context:  # Of several choices, the one that it came nearest to.
        fault = max(fault.context, key=lambda one: (len(one.path), one.validator != "type"))
    place, message = ".".join(map(str, fault.absolute_path)), shortened(fault.message, 200)
    return f"{place}: {message}" if place else message
