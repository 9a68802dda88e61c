"""One commit of a repository, over git's smart HTTP. Nothing is checked out or run."""

import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack
from dataclasses import dataclass
from types import SimpleNamespace
from typing import IO, Any

from dulwich.client import AbstractHttpGitClient
from dulwich.errors import GitProtocolError
from dulwich.object_store import ObjectStoreGraphWalker
from dulwich.objects import ObjectID

from dabhand.errors import BadInput, suggest
from dabhand.sandbox.protocol import MB
from dabhand.skills.intake.archives.members import shown
from dabhand.skills.intake.archives.spool import Spool
from dabhand.skills.intake.limits import Meter, arriving
from dabhand.skills.intake.remote.address import Address
from dabhand.skills.intake.remote.web import NothingThere, Reply

Download = Callable[[str, IO[bytes], Meter, Mapping[str, str] | None, bytes | None], Reply]
_KINDS = ("refs/heads/", "refs/tags/")
_COMMIT = re.compile(r"[0-9a-f]{40}")


@dataclass(frozen=True)
class Choice:
    ref: str
    """Empty for the default branch."""
    commit: str
    path: str


def fetch_commit(address: Address, download: Download, spool: Spool, pack: IO[bytes]) -> Choice:
    """Writes its objects to `pack`. It blocks."""
    try:
        return _fetch(address.repository, address, download, spool, pack)
    except NothingThere:
        if address.repository.endswith(".git"):
            raise
        return _fetch(f"{address.repository}.git", address, download, spool, pack)


def _fetch(url: str, address: Address, download: Download, spool: Spool, pack: IO[bytes]) -> Choice:
    chosen: list[Choice] = []

    def wants(refs: Mapping[Any, ObjectID], depth: int | None = None) -> list[ObjectID]:
        named = {ref.decode(errors="replace"): commit.decode() for ref, commit in refs.items()}
        chosen.append(_choose(named, address))
        return [ObjectID(chosen[0].commit.encode())]

    prefixes = [b"HEAD"]
    if address.ref or address.is_ref_in_path:
        prefixes += [kind.encode() for kind in _KINDS]
    with ExitStack() as files:
        client = _Client(url, download, lambda: files.enter_context(spool.scratch()))
        nothing_yet = ObjectStoreGraphWalker([], lambda _: [])
        try:
            client.fetch_pack("", wants, nothing_yet, pack.write, depth=1, ref_prefix=prefixes)
        except (GitProtocolError, AssertionError, ValueError, LookupError, AttributeError):
            what = f"the commit {chosen[0].commit[:12]}" if chosen else "its branches"
            raise BadInput(
                f"{address.repository} did not send {what}. Check the address, or download "
                "the repository as a zip and import that."
            ) from None
    pack.flush()
    return chosen[0]


def _choose(refs: Mapping[str, str], address: Address) -> Choice:
    names = (address.path if address.is_ref_in_path else address.ref or "HEAD").split("/")
    for count in range(len(names), 0 if address.is_ref_in_path else len(names) - 1, -1):
        ref = "/".join(names[:count])
        known = (refs[kind + ref] for kind in ("", *_KINDS) if kind + ref in refs)
        if commit := next(known, ref if _COMMIT.fullmatch(ref) else None):
            path = "/".join(names[count:]) if address.is_ref_in_path else address.path
            return Choice("" if ref == "HEAD" else ref.removeprefix(_KINDS[0]), commit, path)
    if names == ["HEAD"]:
        raise BadInput(f"{address.repository} is empty, or has no default branch. Name a branch.")
    asked = names[0] if address.is_ref_in_path else address.ref
    hint = suggest(asked, [ref.split("/", 2)[2] for ref in refs if ref.startswith(_KINDS)][:500])
    if re.fullmatch(r"[0-9a-f]{7,39}", asked):
        hint = "Give all 40 characters of a commit."
    raise BadInput(f"{address.repository} has no branch or tag {shown(asked)}. {hint}")


class _Client(AbstractHttpGitClient):
    """Dulwich's protocol over Dabhand's requests, with no configuration or credentials of git's."""

    def __init__(self, url: str, download: Download, scratch: Callable[[], IO[bytes]]) -> None:
        super().__init__(url, thin_packs=False, quiet=True)
        self._download, self._scratch = download, scratch
        self._pack_bytes = arriving()
        self._ref_bytes = Meter(32 * MB, "Its list of branches weighs more than 32 MB")

    def _get_url(self, path: str | bytes) -> str:
        return self._base_url

    def _http_request(
        self,
        url: str,
        headers: dict[str, str] | None = None,
        data: bytes | Iterator[bytes] | None = None,
        raise_for_status: bool = True,
    ) -> tuple[Any, Callable[[int], bytes]]:
        body = data if data is None or isinstance(data, bytes) else b"".join(data)
        meter = self._pack_bytes if body and b"want " in body else self._ref_bytes
        reply = self._download(url, file := self._scratch(), meter, headers, body)
        if not reply.content_type.startswith("application/x-git-"):
            raise NothingThere(
                "There is no git repository at that address, or only a static copy of one. "
                "Check it, or clone or download the skill and import that."
            )
        file.seek(0)
        moved = reply.url if body is None else None
        about = SimpleNamespace(content_type=reply.content_type, redirect_location=moved)
        about.close = file.close
        return about, file.read
