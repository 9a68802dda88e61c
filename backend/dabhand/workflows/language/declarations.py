"""Reading what follows `input:` and `output:`."""

from dabhand.workflows.language import values
from dabhand.workflows.language.cursor import Cursor
from dabhand.workflows.language.syntax import Input, Output, Reference


def input(cursor: Cursor) -> Input:
    how = "Write it like `input: topic (string)` or `(string, optional)`."
    name, _, type = cursor.name(how), cursor.expect("(", how), cursor.word("a type", how)
    is_optional = bool(cursor.take(",") and cursor.expect("optional", how))
    cursor.expect(")", how)
    default = values.expression(cursor) if cursor.take("=") else None
    offered, how = [], 'Write it like `offer ["Line", "Bar"] ask "Which chart?"`.'
    if cursor.take("offer"):
        opening = cursor.expect("[", how)
        offered = cursor.enclosed(opening, lambda: values.text(cursor, how), commas=True)
    question = values.text(cursor, how) if cursor.take("ask") else None
    is_optional |= default is not None
    return Input(name, type, is_optional, default, question, tuple(offered), at=name.at)


def output(cursor: Cursor) -> Output:
    how = "Write it like `output: total (number) from summed.total`."
    name, _, type = cursor.name(how), cursor.expect("(", how), cursor.word("a type", how)
    cursor.expect(")", how)
    source = values.reference(cursor) if cursor.take("from") else Reference(name, at=name.at)
    return Output(name, type, source, at=name.at)
