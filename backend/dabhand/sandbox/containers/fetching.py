"""Pulling an image, and building ours. Both block, for minutes."""

import hashlib
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

from dabhand import bundled
from dabhand.sandbox.containers.progress import Say
from dabhand.sandbox.protocol import NoSandbox
from dabhand.wording import last_line, shortened

if TYPE_CHECKING:
    from docker import DockerClient

_SOURCE = bundled.SANDBOX_IMAGES / "python"
_INGREDIENTS = ("Dockerfile", "requirements.txt", "ocr.txt")
_STEP = re.compile(r"(?:\[\d+/\d+\] )?step (\d+)/(\d+)", re.IGNORECASE)


class NotFetched(NoSandbox):
    pass


def our_tag(target: str, base: str | None) -> str:
    """It changes with all that the image is built from, so an upgrade builds a new one."""
    sources = [(_SOURCE / name).read_bytes() for name in _INGREDIENTS]
    digest = hashlib.sha256(b"\0".join([*sources, (base or "").encode()])).hexdigest()
    return f"localhost/dabhand-sandbox:{target}-{digest[:12]}"


def pull(client: "DockerClient", name: str, say: Say) -> None:
    say(f"Pulling the image {name}.")
    layers: dict[str, tuple[int, int]] = {}
    with _failing_as(f"The image {name} is not here, and could not be pulled"):
        for event in _until_error(client.api.pull(name, stream=True, decode=True)):
            part = event.get("progressDetail") or {}
            if event.get("status") == "Downloading" and part.get("total"):
                layers[event["id"]] = part.get("current", 0), part["total"]
                done, total = map(sum, zip(*layers.values(), strict=True))
                say(f"Pulling the image {name}: {10 * done // total * 10}%.")


def build(client: "DockerClient", target: str, base: str | None, say: Say) -> None:
    doing = f"Building the {target} sandbox image, which takes a few minutes once"
    say(f"{doing}.")
    with _failing_as(f"The {target} sandbox image could not be built"):
        events = client.api.build(
            str(_SOURCE),
            tag=our_tag(target, base),
            target="standard" if target == "ocr" else target,
            buildargs=({"BASE": base} if base else {}) | ({"OCR": "1"} if target == "ocr" else {}),
            rm=True,
            forcerm=True,
            decode=True,
        )
        for number, _ in enumerate(filter(_begins_step, _until_error(events)), 1):
            say(f"{doing}: step {number}.")


def _begins_step(event: dict[str, Any]) -> bool:
    return bool(_STEP.match(event.get("stream", "")))


def _until_error(events: Iterable[dict[str, Any]]) -> Iterator[dict[str, Any]]:
    """A build's own error only names the step. What the step last printed says why."""
    printed = ""
    for event in events:
        if "error" in event:
            cause = last_line(re.sub(r"\x1b\[[0-9;]*m", "", printed))
            raise OSError("; ".join(filter(None, [cause, event["error"][-200:].strip()])))
        if not re.match(r"\s*(Removing intermediate|--->)", text := event.get("stream", "")):
            printed = (printed + text)[-1000:]
        yield event


@contextmanager
def _failing_as(what_failed: str) -> Iterator[None]:
    from docker.credentials import StoreError
    from docker.errors import DockerException
    from urllib3.exceptions import HTTPError

    try:
        yield
    except StoreError as error:
        remedy = "Mend or remove `credsStore` in ~/.docker/config.json."
        raise NotFetched(f"{what_failed} ({error}). {remedy}") from None
    except (DockerException, HTTPError, OSError) as error:
        said = shortened(str(getattr(error, "explanation", None) or error), 500)
        raise NotFetched(f"{what_failed} ({said}).") from None
