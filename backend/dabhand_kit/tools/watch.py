"""Ending a call the moment that it tries what it may not, whatever it would then catch.

Code can get round this. It then finds nothing there: the sandbox and the server are the boundary.
"""

import os
import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, NoReturn
from urllib.parse import urlsplit

_WRITING = os.O_WRONLY | os.O_RDWR | os.O_CREAT | os.O_TRUNC
_ITS_OWN = ("/tmp", "/dev", "/proc")
_PROGRAMS = ("/usr", "/etc/ssl", sys.prefix, sys.base_prefix, *filter(os.path.isabs, sys.path))
_GO_BETWEENS = ("pathlib", "shutil", "codecs", "os", "glob", "dabhand_kit")
_LOOK_UPS = ("socket.getaddrinfo", "socket.gethostbyname")


class Watch:
    def __init__(
        self,
        module: str,
        named_in: str,
        readable: Sequence[str],
        writable: Sequence[str],
        end: Callable[[str, str], NoReturn],
    ) -> None:
        """`named_in` is the tool's source and arguments. The folders are within the working folder.

        `end` takes a capability and its target.
        """
        self._named_in = named_in
        self._module = module
        self._home = Path.cwd()
        self._readable = [self._home / folder for folder in readable]
        self._writable = [self._home / folder for folder in writable]
        self._end = end
        proxy = urlsplit(os.environ["HTTPS_PROXY"])
        self._proxy = proxy.hostname, proxy.port

    def __call__(self, event: str, details: tuple[Any, ...]) -> None:
        match event, details:
            # `os.open` gives no mode, and may have been given a folder that is not told here.
            case "open", (path, mode, flags) if mode or flags & _WRITING:
                self._touch(path, bool(flags & _WRITING))
            case ("os.remove", (path, -1)) | ("os.rename", (path, _, -1, -1)):
                self._touch(path, is_change=True)
            case "os.listdir" | "os.scandir", (path,) if self._is_outside(path):
                self._touch(path, is_change=False)
            case "os.listdir" | "os.scandir", (path,) if self._is_unseen(path or "."):
                self._end("filesystem.read", ".")
            case "socket.connect" | "socket.sendto" | "socket.sendmsg", (_, (host, port, *_)):
                if (host, port) != self._proxy:
                    self._end("network", f"{host}:{port}")
            case _, (host, *rest) if event in _LOOK_UPS and host not in (None, self._proxy[0]):
                self._end("network", f"{host}:{rest[0]}" if rest and rest[0] else str(host))

    def _touch(self, given: Any, is_change: bool) -> None:
        # Python itself tries to open "<string>" and the like, to quote a line.
        if not (path := _absolute(given)) or path.name.startswith("<"):
            return
        if self._is_outside(path):
            # Libraries look for their settings in all sorts of places.
            is_meant = self._is_the_tools_doing() or self._is_named(path)
            is_allowed = not is_meant or (not is_change and _within(path, _PROGRAMS))
        elif is_change:
            is_allowed = _within(path, [*_ITS_OWN, *self._writable])
        else:
            is_allowed = _within(path, [*_ITS_OWN, *self._readable]) or os.path.lexists(path)
        if not is_allowed:
            target = path.relative_to(self._home) if path.is_relative_to(self._home) else path
            self._end("filesystem.write" if is_change else "filesystem.read", str(target))

    def _is_outside(self, given: Any) -> bool:
        path = _absolute(given)
        return path is not None and not _within(path, [self._home, *_ITS_OWN])

    def _is_unseen(self, given: Any) -> bool:
        """A tool that lists files with no leave to see any would take it that there are none."""
        is_blind = not (self._readable or self._writable)
        return is_blind and _absolute(given) == self._home and self._is_the_tools_doing()

    def _is_named(self, path: Path) -> bool:
        """A library then opens it on the tool's behalf."""
        return path != path.parent and any(f"{q}{path}{q}" in self._named_in for q in "'\"")

    def _is_the_tools_doing(self) -> bool:
        frame = sys._getframe()
        while frame.f_back and frame.f_globals.get("__name__", "").split(".")[0] in _GO_BETWEENS:
            frame = frame.f_back
        return frame.f_globals.get("__name__") == self._module


def _absolute(given: Any) -> Path | None:
    """None for a descriptor."""
    is_named = isinstance(given, str | bytes | os.PathLike)
    return Path(os.path.abspath(os.fsdecode(given))) if is_named else None  # noqa: PTH100


def _within(path: Path, folders: Sequence[str | Path]) -> bool:
    return any(path.is_relative_to(folder) for folder in folders)
