"""A run's review, as the terminal reads and changes it."""

from collections.abc import Iterator
from pathlib import Path
from urllib.parse import quote

from dabhand.cli.client import Client
from dabhand.cli.questions import Json
from dabhand.errors import DabhandError


class OpenReview:
    def __init__(self, client: Client, run: str) -> None:
        """A run from which the work has gone on stands for the one that followed it."""
        self._client = client
        review = client.get(f"/runs/{quote(run, safe='')}/review")
        while review["next"]:
            review = client.get(f"/runs/{review['next']}/review")
        if not review["cases"]:
            raise DabhandError("That run has nothing left to review.")
        self.run: str = review["run"]
        self.cases: list[Json] = review["cases"]
        self._path = f"/runs/{self.run}/review"

    @property
    def unsettled(self) -> list[Json]:
        return [case for case in self.cases if not case["settled"]]

    def decide(self, ruling: Json) -> list[str]:
        """What was decided, in sentences."""
        return self._take(self._client.post(f"{self._path}/decisions", **ruling))

    def supply(self, instead_of: str, file: Path) -> list[str]:
        address, params = f"{self._path}/files/{quote(file.name)}", {"instead_of": instead_of}
        with file.open("rb") as content:
            return self._take(
                self._client.request("PUT", address, params=params, content=content).json()
            )

    def lines(self, file: str, field: str) -> list[Json]:
        params = {"file": file, "field": field}
        return list(
            self._client.request("GET", f"{self._path}/lines", params=params).json()["lines"]
        )

    def go_on(self) -> str:
        return str(self._client.post(f"{self._path}/continue")["run"])

    def _take(self, review: Json) -> list[str]:
        before, self.cases = _decisions(self.cases), review["cases"]
        return [words for id, words in _decisions(self.cases).items() if id not in before]


def in_lines(case: Json) -> Iterator[str]:
    yield case["reason"]
    for file in case["files"]:
        yield f"  {file['name']}"
        for field in file["fields"]:
            if found := field["found"]:
                yield f"    {field['name']}: {_with_source(found)}"
            elif field["in_question"]:
                yield f"    {field['name']}: not read"
                yield from (f"      it may be {_with_source(one)}" for one in field["candidates"])
    if not case["files"]:
        yield f"  {case['name']}"


def _with_source(value: Json) -> str:
    quoted = " ".join(value["quote"].split())
    return f"{value['text']}  ({value['locator']}: {quoted})" if quoted else str(value["text"])


def _decisions(cases: list[Json]) -> dict[str, str]:
    return {one["id"]: one["words"] for case in cases for one in case["decisions"]}
