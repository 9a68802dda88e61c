"""Sending a stored file to a browser, which must save it and never run it."""

import re
from pathlib import PurePosixPath
from urllib.parse import quote

from fastapi.responses import StreamingResponse

from dabhand.storage.blobs import Blob, Blobs


def download(blobs: Blobs, blob: Blob, path: str) -> StreamingResponse:
    headers = saved_as(PurePosixPath(path).name) | {"Content-Length": str(blob.size)}
    return StreamingResponse(
        blobs.chunks(blob), media_type="application/octet-stream", headers=headers
    )


def saved_as(name: str) -> dict[str, str]:
    plain = re.sub(r"[^A-Za-z0-9 ._()-]", "_", name)
    exact = quote(name, safe="")
    return {"Content-Disposition": f"attachment; filename=\"{plain}\"; filename*=UTF-8''{exact}"}
