"""`python -m tests.harness.with_engines COMMAND...` runs it beside a private Docker and Podman."""

import os
import subprocess
import sys
from contextlib import ExitStack

from tests.harness.engines import Docker, Podman

with ExitStack() as stack:
    environment = dict(os.environ)
    for kind in (Docker, Podman):
        stack.callback((engine := kind()).stop)
        environment |= engine.environment
    sys.exit(subprocess.run(sys.argv[1:], env=environment).returncode)
