"""How a formula names a column of a table, whatever signs its heading holds."""

import re


def column_of(table: str, heading: str) -> str:
    needs_more_brackets = re.search(r'["$*+,/:<>^{}]', heading)
    return (
        f"{table}[[{_escaped(heading)}]]"
        if needs_more_brackets
        else f"{table}[{_escaped(heading)}]"
    )


def in_this_row(heading: str) -> str:
    return f"[@{_escaped(heading)}]"


def _escaped(heading: str) -> str:
    return re.sub(r"([][#'@])", r"'\1", heading)
