"""Formulas and conditions as a person would say them."""

from collections.abc import Mapping

from dabhand.figures.ledger.figure import Figure
from dabhand.wording import listed
from dabhand_kit.formulas import SECONDS_IN, Formula
from dabhand_kit.references import render

_SIGNS = {"sum": "+", "difference": "−", "product": "×", "quotient": "÷"}
_TESTS = {
    "==": ("is {}", "is not {}"),
    "!=": ("is not {}", "is {}"),
    "<": ("is below {}", "is not below {}"),
    "<=": ("is at most {}", "is not at most {}"),
    ">": ("is above {}", "is not above {}"),
    ">=": ("is at least {}", "is not at least {}"),
    "in": ("is one of {}", "is none of {}"),
    "between": ("is between {}", "is not between {}"),
    "contains": ("contains “{}”", "does not contain “{}”"),
    "blank": ("is blank", "is not blank"),
    "filled": ("has a readable value", "has no readable value"),
}
_MOST_SPELLED_OUT = 8


def in_words(formula: Formula, figures: Mapping[str, Figure], nested: bool = False) -> str:
    match formula:
        case ["figure", id]:
            return render(figures[id].scalar)
        case ["constant" | "column" | "value", text]:
            return str(text)
        case [unit, ["column", name]] if unit in SECONDS_IN:
            return f"{name} in {unit}"
    operator, *operands = formula
    parts = [in_words(operand, figures, nested=True) for operand in operands]
    if operator in _SIGNS and 1 < len(parts) <= _MOST_SPELLED_OUT:
        said = f" {_SIGNS[operator]} ".join(parts)
    else:
        name = "size" if operator == "absolute" else operator
        ranked = f"{parts.pop(0)} among " if operator == "rank" else ""
        said = f"{name if nested else name.capitalize()} of {ranked}"
        said += listed(parts, _MOST_SPELLED_OUT)
    return f"({said})" if nested else said


def condition_in_words(test: Formula, nested: bool = False, denied: bool = False) -> str:
    operator, first, *rest = test
    if operator == "not":
        return condition_in_words(first, nested, not denied)
    if operator in ("and", "or"):
        joint = {"and": "or", "or": "and"}[operator] if denied else operator
        said = f" {joint} ".join(condition_in_words(p, True, denied) for p in (first, *rest))
        return f"({said})" if nested and joint == "or" else said
    if operator == "repeats":
        columns = listed([in_words(part, {}) for part in (first, *rest)], _MOST_SPELLED_OUT)
        return f"{'no' if denied else 'an'} earlier row has the same {columns}"
    values = listed([in_words(part, {}) for part in rest], _MOST_SPELLED_OUT)
    return f"{in_words(first, {})} {_TESTS[operator][denied].format(values)}"
