"""The authorities that the operator has told Dabhand to trust. A tool should trust the same."""

import os
import re
from pathlib import Path

from dabhand.storage.database import threaded

_CERTIFICATE = re.compile(r"-----BEGIN CERTIFICATE-----[^-]+-----END CERTIFICATE-----")


@threaded
def trusted() -> str:
    """Only the certificates, since such a file may hold a key too."""
    try:
        text = Path(os.environ.get("SSL_CERT_FILE", "")).read_text("latin-1")
    except OSError:
        return ""
    return "\n".join(_CERTIFICATE.findall(text))
