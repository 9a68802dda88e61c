"""Putting together what was read from the pieces of one document."""

from collections.abc import Sequence

from dabhand.figures.extraction.fields import spoken
from dabhand.figures.extraction.findings import Findings, gist, identity, values_in
from dabhand.wording import listed, shortened
from dabhand_kit.reading.fields import Doubt, Field, Finding, Records, Value


def merged(
    pieces: Sequence[Sequence[Findings]], fields: Sequence[Field], has_several: bool
) -> list[Findings]:
    """The document's records, from each piece's. There is always at least one."""
    records = [record for piece in pieces for record in piece if record]
    if not (has_several or any(len(piece) > 1 for piece in pieces)):
        return [as_one(records, fields)]
    whole: list[Findings] = []
    for piece in pieces:
        earlier = {identity(record, fields): at for at, record in enumerate(whole)}
        for record in filter(None, piece):
            key = identity(record, fields)
            if key and key in earlier and _goes_on(whole[earlier[key]], record, fields):
                whole[earlier[key]] = as_one([whole[earlier[key]], record], fields)
            else:
                whole.append(record)
    return whole or [{}]


def as_one(records: Sequence[Findings], fields: Sequence[Field]) -> Findings:
    return {
        field.name: _one(field, found)
        for field in fields
        if (found := [record[field.name] for record in records if field.name in record])
    }


def _goes_on(one: Findings, other: Findings, fields: Sequence[Field]) -> bool:
    """Like numbers in another place are another record's, such as a second, equal payment."""
    numbers = [dict(values_in(x, [f for f in fields if f.type == "number"])) for x in (one, other)]
    return all(numbers[0].get(field, value) == value for field, value in numbers[1].items())


def _one(field: Field, found: Sequence[Finding]) -> Finding:
    values = list({gist(field, x): x for x in reversed(found) if isinstance(x, Value)}.values())
    values.reverse()
    if doubt := next((one for one in found if isinstance(one, Doubt)), None):
        return type(doubt)(doubt.reason, candidates=(*doubt.candidates, *values))
    if len(values) > 1:
        each = listed([f"{shortened(one.value, 60)} ({one.locator})" for one in values])
        return Doubt(
            f"gives different values for {spoken(field)}: {each}.", candidates=tuple(values)
        )
    return values[0] if values else _joined([one for one in found if isinstance(one, Records)])


def _joined(lists: Sequence[Records]) -> Records:
    """A row that was carried over into the next piece is not listed again."""
    rows: list[dict[str, Value]] = []
    for one in lists:
        seen = {tuple(row.items()) for row in rows}
        rows += [row for row in one.rows if tuple(row.items()) not in seen]
    return Records(tuple(rows))
