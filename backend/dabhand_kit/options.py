"""Calling a function with a JSON object that a model wrote, and naming its slips."""

import inspect
import sys
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from dabhand_kit.outline.parsing import named
from dabhand_kit.reading.document import Unreadable


def call(function: Callable[..., Any], options: Any, *first: Any) -> Any:
    """The parameters after `first` are the keys that `options` may have. Raises `ValueError`."""
    parameters = [*inspect.signature(function).parameters.values()][len(first) :]
    names = [parameter.name for parameter in parameters]
    if not isinstance(options, dict):
        raise ValueError(f"It must be an object. Its keys may be: {', '.join(names)}.")
    if unknown := [name for name in options if name not in names]:
        raise ValueError(f"`{unknown[0]}` is not one of its keys: {', '.join(names)}.")
    if missing := [p.name for p in parameters if p.default is p.empty and p.name not in options]:
        raise ValueError(f"It needs `{missing[0]}`.")
    try:
        return function(*first, **options)
    except KeyError as error:
        raise ValueError(f"It needs {error}.") from error
    except (TypeError, AttributeError) as error:
        raise ValueError(f"One of its values is of the wrong kind ({error}).") from error


def make_changes(changes: Any, kinds: Mapping[str, Callable[..., Any]], target: object) -> None:
    """Each change is an object whose one key is its kind. Raises `ValueError`."""
    if isinstance(changes, dict) and [*changes] == ["changes"]:
        changes = changes["changes"]
    if not isinstance(changes, list):
        raise ValueError("The changes must be a list.")
    for number, change in enumerate(changes, 1):
        if not isinstance(change, dict) or len(change) != 1 or next(iter(change)) not in kinds:
            raise ValueError(f"Change {number} must have one key, out of: {', '.join(kinds)}.")
        ((kind, options),) = change.items()
        try:
            call(kinds[kind], options, target)
        except ValueError as error:
            raise ValueError(f"Change {number} ({kind}): {error}") from None


@contextmanager
def blaming(file: str | Path) -> Iterator[None]:
    """End the script with one line, if `file` turns out to be at fault."""
    try:
        yield
    except Unreadable as error:
        sys.exit(f"'{file}' {error}")
    except OSError as error:
        sys.exit(f"{error.filename or file}: {error.strerror or error}.")
    except ValueError as error:
        sys.exit(f"{named(file)}: {error}")
