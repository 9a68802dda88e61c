"""What an address names: a repository and a part of it, or a file to download."""

import re
from dataclasses import dataclass, field, replace
from urllib.parse import SplitResult, unquote, urlsplit

from dabhand.errors import BadInput
from dabhand.skills.intake.remote.pasted import read_line

GITHUB = "https://github.com"
_GITHUB_HOSTS = ("github.com", "www.github.com")
_DIRECTORIES = ("skills.sh", "www.skills.sh")
_VIEWS = ("tree", "blob", "raw", "commit", "src")
PACKED = re.compile(r"\.(?:zip|skill|tar|t?gz|t?bz2|t?xz)$", re.IGNORECASE)
_SECRET = re.compile(r"token|key|sig|secret|auth|passw|credential|jwt|code|x-amz", re.IGNORECASE)


@dataclass(frozen=True)
class Address:
    link: str = field(default="", repr=False)
    """To download. With a repository as well, whichever of them answers is used."""
    repository: str = ""
    is_link_first: bool = False
    ref: str = ""
    path: str = ""
    is_ref_in_path: bool = False
    """In `tree/fix/typo/skills`, only the repository knows where the branch's name ends."""
    skills: tuple[str, ...] = ()
    login: tuple[str, str] | None = field(default=None, repr=False)

    @property
    def public_link(self) -> str:
        link, _, query = self.link.partition("?")
        kept = [one for one in query.split("&") if not _SECRET.search(one.partition("=")[0])]
        return f"{link}?{'&'.join(kept)}".rstrip("?")


def read_address(line: str, github: str) -> Address:
    pasted = read_line(line)
    source, _, fragment = pasted.source.partition("#")
    ref, _, skill = unquote(fragment).partition("@")
    url = _split(_as_link(source))
    address = _meaning(url, github, is_short="://" not in source and url.hostname == "github.com")
    if url.username and urlsplit(address.link or address.repository).hostname == url.hostname:
        address = replace(address, login=(unquote(url.username), unquote(url.password or "")))
    # On a page of a repository, what follows # is a place on the page.
    if address.is_ref_in_path or ref in ("readme", "readme-ov-file") or "tab=" in url.query:
        ref = skill = ""
    skills = (*address.skills, *pasted.skills, *filter(None, [skill]))
    return replace(address, ref=pasted.ref or ref, skills=skills)


def _as_link(source: str) -> str:
    if found := re.fullmatch(r"(github|gitlab):(.+)", source, re.IGNORECASE):
        return f"https://{found[1]}.com/{found[2]}"
    if found := re.fullmatch(
        r"(?:git\+)?(?:ssh|git)://(?:[^/@]+@)?([\w.-]+)(?::\d+)?/(.+)|[\w.-]+@([\w.-]+):/?(.+)",
        source,
    ):
        return f"https://{found[1] or found[3]}/{found[2] or found[4]}"
    if "://" in source:
        return source.removeprefix("git+")
    has_host = re.search(r"[.:]", source.partition("/")[0])  # No owner's name has either.
    return f"https://{source}" if has_host else f"{GITHUB}/{source}"


def _split(link: str) -> SplitResult:
    try:
        url = urlsplit(link)
        if url.scheme in ("http", "https") and url.hostname and url.port != 0:
            return url
    except ValueError:
        pass
    raise BadInput("That is not an address that can be fetched. It must begin with https://.")


def _meaning(url: SplitResult, github: str, is_short: bool) -> Address:
    site = f"{url.scheme}://{url.netloc.rpartition('@')[2].lower()}"
    names = list(filter(None, url.path.split("/")))
    query = f"?{url.query}" if url.query else ""
    link = f"{site}{url.path}{query}"
    if url.hostname in _DIRECTORIES:
        return replace(_on_github(github, names[:2]), skills=tuple(map(unquote, names[2:3])))
    if url.hostname == "raw.githubusercontent.com":
        found = _on_github(github, [*names[:2], "raw", *names[2:]], query)
        return replace(found, link=link) if github == GITHUB else found
    if url.hostname in _GITHUB_HOSTS:
        return _on_github(github, names, query, is_short)
    is_own_github = link.startswith(f"{github}/")
    after_repository = github.count("/") if is_own_github else 2
    for at, name in enumerate(names):
        is_marked = at and (names[at - 1] == "-" or names[at - 1].endswith(".git"))
        if name in _VIEWS and (at == after_repository or is_marked) and names[at + 1 :]:
            repository = "/".join([site, *names[:at]]).removesuffix("/-")
            return _in_view(repository, names[at:], link)
    repository = "/".join([site, *names])
    if repository.endswith(".git"):
        return Address(repository=repository)
    is_a_file = PACKED.search(url.path) or url.path.endswith(".md") or not names
    is_surely_git = is_own_github and len(names) == after_repository
    return Address(link, "" if is_a_file else repository, is_link_first=not is_surely_git)


def _on_github(github: str, names: list[str], query: str = "", is_short: bool = False) -> Address:
    if len(names) < 2:
        raise BadInput(
            "That address names no repository. Open the skill's page, and paste its link."
        )
    path, _, skill = "/".join(names).rpartition("@") if is_short else ("", "", "")
    owner, name, *rest = path.split("/") if path.count("/") else names
    repository = f"{github}/{owner}/{name.removesuffix('.git')}"
    link = "/".join([repository, *rest]) + query
    skills = (skill,) if path.count("/") else ()
    if rest[1:] and rest[0] in _VIEWS and rest[0] != "src":
        return replace(_in_view(repository, rest, link), skills=skills)
    if rest[:2] == ["releases", "tag"]:
        return _in_view(repository, rest[1:], link)
    if rest[1:] and rest[0] in ("archive", "releases", "zipball", "tarball", "files"):
        return Address(link)
    return Address(repository=repository, path=unquote("/".join(rest)), skills=skills)


def _in_view(repository: str, names: list[str], link: str) -> Address:
    """Should the repository not answer to git, a raw file may still be had."""
    view, *rest = names
    if view in ("src", "raw") and rest[1:] and rest[0] in ("branch", "tag", "commit"):
        rest = rest[1:]  # As Gitea and Codeberg write it.
    link = link.replace("/blob/", "/raw/", 1) if view == "blob" else link
    return Address(link, repository, path=unquote("/".join(rest)), is_ref_in_path=True)
