"""Finding the files that only repeat another, so that they count once."""

from collections.abc import Mapping, Sequence
from pathlib import PurePosixPath

from dabhand.conversations.files import File
from dabhand.figures.extraction.by_rule import Content
from dabhand.figures.extraction.findings import gist, values_in
from dabhand.figures.extraction.reading import Reading
from dabhand_kit.reading.fields import Field, Records

_PRINTED = ("pdf", "image")


def same_bytes(files: Sequence[File]) -> dict[File, Reading]:
    """The shortest name is seldom "Copy of ...", or one inside a zip."""
    originals = {f.blob: f for f in sorted(files, key=lambda file: len(file.path), reverse=True)}
    return {
        file: _copy(file, original, "a copy of")
        for file in files
        if (original := originals[file.blob]) is not file and file.blob.size
    }


def saved_twice(
    readings: Mapping[File, Sequence[Reading]],
    contents: Mapping[File, Content],
    fields: Sequence[Field],
) -> dict[File, Reading]:
    """Those that give another's values in another format, with its words or under its name."""
    sound = [file for file in contents if all(one.status == "read" for one in readings[file])]
    originals: dict[object, File] = {}
    copies = {}
    for file in sorted(sound, key=lambda f: (contents[f].format in _PRINTED, len(f.path), f.path)):
        values = tuple(_values(reading, fields) for reading in readings[file])
        signs = [
            (values, contents[file].wording),
            (values, PurePosixPath(file.path).with_suffix("")),
        ]
        alike = (originals[sign] for sign in signs if sign in originals)
        if original := next(
            (f for f in alike if contents[f].format != contents[file].format), None
        ):
            copies[file] = _copy(file, original, "the same document as")
        else:
            originals |= {sign: file for sign in signs if sign not in originals}
    return copies


def _values(reading: Reading, fields: Sequence[Field]) -> tuple[object, ...]:
    """The required ones, since an optional one may be legible in only one of the formats."""
    wanted = [field for field in fields if field.required or field.type == "date"] or fields
    lists = [(f, one) for f in wanted if isinstance(one := reading.findings.get(f.name), Records)]
    records = [(reading.findings, wanted), *((r, f.columns) for f, one in lists for r in one.rows)]
    return tuple((f.name, gist(f, value)) for one in records for f, value in values_in(*one))


def _copy(file: File, original: File, how: str) -> Reading:
    return Reading(
        file, "copy", f"'{file.path}' is {how} '{original.path}'.", copy_of=original.path
    )
