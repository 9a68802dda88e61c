"""A workflow's names, and the values of its expressions.

In a value, {{f17}} stands for a figure until something needs the figure itself. Text that only
looks like that, such as a person's input or a web page, is marked as it comes in.
"""

from collections import ChainMap
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, Self

from dabhand.errors import BadInput
from dabhand.figures.handing.answers import fill_data, in_words
from dabhand.figures.ledger.figure import Figure
from dabhand.skills.snapshot import Snapshot
from dabhand.workflows.language.syntax import (
    Comparison,
    Expression,
    Logic,
    Not,
    Reference,
    Template,
)
from dabhand.workflows.running.conditions import compare, truth
from dabhand.workflows.running.limits import size_of
from dabhand.workflows.running.texts import as_words


@dataclass(frozen=True)
class Scope:
    values: ChainMap[str, Any]
    snapshot: Snapshot
    figures: Mapping[str, Figure]
    rounds: tuple[int, ...] = ()
    """Of the loops that it is in."""
    is_parallel: bool = False
    is_cut_short: bool = False
    """The run has stopped for review, so what it did not reach is null."""

    @property
    def own(self) -> Mapping[str, Any]:
        """The names that are set in this round."""
        return self.values.maps[0]

    def for_round(self, index: int, name: str, item: object) -> Self:
        inner = self.values.new_child({name: item})
        return replace(self, values=inner, rounds=(*self.rounds, index))

    def evaluate(self, expression: Expression, line: int) -> Any:
        size_of(value := self._value(expression), line)
        return value

    def holds(self, condition: Expression, line: int) -> bool:
        return truth(condition, self.evaluate(condition, line), line)

    def plain(self, value: object) -> Any:
        """With each figure's value in place of its reference."""
        return fill_data(value, self.figures)

    def _value(self, expression: Expression) -> Any:
        match expression:
            case Reference(name=name, path=path):
                if name not in self.values and not self.is_cut_short:
                    raise BadInput(f"Line {expression.line} uses `{name}`, which is not set.")
                return self._follow(self.values.get(name), path, expression)
            case Template(parts=parts, line=line):
                return in_words("".join(map(as_words, self.evaluate(list(parts), line))))
            case Comparison(left=left, right=right, line=line):
                sides = self.plain(self.evaluate([left, right], line))
                is_unknown = self.is_cut_short and None in sides
                return None if is_unknown else compare(expression, *sides)
            case Logic(operator=operator, operands=operands, line=line):
                return (all if operator == "and" else any)(self.holds(o, line) for o in operands)
            case Not(operand=operand, line=line):
                return not self.holds(operand, line)
            case list():
                return [self._value(part) for part in expression]
            case dict():
                return {str(key): self._value(part) for key, part in expression.items()}
            case str():
                return self.snapshot.resolve(expression)
        return expression

    def _follow(self, value: Any, path: Sequence[str], reference: Reference) -> Any:
        """A field of a list is the list of that field of each entry, and of a null name, null."""
        if not path:
            return value
        if isinstance(value, list):
            return [self._follow(entry, path, reference) for entry in value]
        if isinstance(value, dict) and path[0] in value:
            return self._follow(value[path[0]], path[1:], reference)
        if self.is_cut_short or (value is None and path == reference.path):
            return None
        raise BadInput(
            f"Line {reference.line} of the workflow uses {reference}, which is not there."
        )
