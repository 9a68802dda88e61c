"""The jobs for a Word file that was handed over before, and has come back."""

from dabhand_kit.job import INPUT, OUTPUT, job
from dabhand_kit.word import reopening
from dabhand_kit.word.package import Package


@job
def marks() -> dict[int, str]:
    return reopening.marks(Package(INPUT.read_bytes()))


@job
def reopen(in_text: dict[str, reopening.Filled], in_pictures: list[list[reopening.Filled]]) -> None:
    package = Package(INPUT.read_bytes())
    reopening.reopen(package, {int(n): filled for n, filled in in_text.items()}, in_pictures)
    OUTPUT.write_bytes(package.to_bytes())
