"""When a script's parser refuses its command line, making up one that it will take."""

import argparse
import sys
from collections.abc import Iterator, Sequence
from typing import Any

from dabhand_kit.trial.python.origin import aside, note
from dabhand_kit.trial.stage import with_inputs
from dabhand_kit.trial.stand_ins import value_for


def guess_when_wrong(subcommand: int) -> None:
    """`subcommand` says which to take, if it has several."""
    parse = argparse.ArgumentParser.parse_args

    def leniently(parser: argparse.ArgumentParser, *given: Any, **named: Any) -> Any:
        if choices := _subcommands(parser):
            note("subcommands", str(len(choices)))
        try:
            parsed = parse(parser, *given, **named)
            if not choices or sys.argv[1:]:
                return parsed
        except SystemExit:
            pass
        with aside():
            words = with_inputs(list(_guessed(parser, subcommand)))
        return parse(parser, words)

    argparse.ArgumentParser.parse_args = leniently  # type: ignore[method-assign, assignment]


def _subcommands(parser: argparse.ArgumentParser) -> list[tuple[str, argparse.ArgumentParser]]:
    groups = (one for one in parser._actions if isinstance(one, argparse._SubParsersAction))
    return [choice for group in groups for choice in group.choices.items()]


def _guessed(parser: argparse.ArgumentParser, subcommand: int) -> Iterator[str]:
    one_of = [one._group_actions[0] for one in parser._mutually_exclusive_groups if one.required]
    for action in parser._actions:
        is_wanted = action.required or action in one_of or not action.option_strings
        if is_wanted and not isinstance(action, argparse._SubParsersAction):
            yield from action.option_strings[-1:]
            yield from _values(action)
    if choices := _subcommands(parser):
        name, inner = choices[subcommand % len(choices)]
        yield name
        yield from _guessed(inner, 0)


def _values(action: argparse.Action) -> Sequence[str]:
    if action.nargs == "?" and action.default is not None:
        return []
    if action.choices:
        value = str(next(iter(action.choices)))
    else:
        value = "1" if action.type in (int, float) else value_for(action.dest)
    return [value] * (action.nargs if isinstance(action.nargs, int) else 1)
