"""Lists of records, from the tables and bullets that hold them."""

from collections.abc import Sequence

from dabhand_kit.reading.advice import KEEP_ONE
from dabhand_kit.reading.fields import Doubt, Records, Value
from dabhand_kit.reading.rules.bullets import bulleted
from dabhand_kit.reading.rules.items import Item
from dabhand_kit.reading.rules.labels import Labels, labels_of
from dabhand_kit.reading.rules.listings import listed
from dabhand_kit.reading.rules.rows import Row
from dabhand_kit.reading.rules.search import Search
from dabhand_kit.reading.rules.values import Unclear, read_value


def take_list(rows: Sequence[Row], search: Search) -> Records | Doubt | None:
    """Blanks the cells that the list fills, so that no other field is read from them."""
    columns = [labels_of(column) for column in search.labels.field.columns]
    if not columns:
        return None
    lists = [*listed(rows, columns, search), *bulleted(rows, columns, search)]
    lists = [items for items in lists if items]
    titled = [items for items in lists if search.labels.match(items[0][0].row.title)]
    try:
        found = [tuple(_record(item, columns, search) for item in x) for x in titled or lists]
    except Unclear as error:
        problem = f"{str(error).removesuffix('.')}, in its list of {search.labels.spoken}."
        return Doubt(f"{problem} {error.advice or 'Correct that item, or take it off the list.'}")
    if not found:
        return None
    if any(_values(other) != _values(found[0]) for other in found[1:]):
        return Doubt(f"has more than one list of {search.labels.spoken}. {KEEP_ONE}")
    return Records(found[0])


def _record(item: Item, columns: Sequence[Labels], search: Search) -> dict[str, Value]:
    if search.is_any_label(item[0].text):
        raise Unclear(f'has "{item[0].text}", which may be a figure of its own')
    return {
        column.field.name: part.row.citing(
            read_value(part.text, "", column, search.conventions), column=part.column
        )
        for column, part in zip(columns, item, strict=True)
        if part.text or column.field.required
    }


def _values(records: Sequence[dict[str, Value]]) -> list[list[str]]:
    return [[each.value for each in record.values()] for record in records]
