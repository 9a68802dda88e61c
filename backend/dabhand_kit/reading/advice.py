"""What a person can do about a value that was not taken."""

from dabhand_kit.reading.fields import Field

KEEP_ONE = "Keep the right one, and remove or rename the rest."
WRITE_DATE_OUT = "Write the date out in full, with the month's name and the year."

_WANTED = {
    "number": "the exact figure",
    "date": "the day, the month's name and the year",
    "text": "nothing but its value",
}


def how_to_state(field: Field) -> str:
    label = field.spoken.capitalize()
    if field.type == "list":
        return f'Give one list under the heading "{label}", with each item on its own line.'
    return f'Give it on a line of its own: "{label}:" and then {_WANTED[field.type]}.'
