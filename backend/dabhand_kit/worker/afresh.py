"""A job's own interpreter, for when what the worker has imported may be the wrong version."""

import os
import sys

from dabhand_kit.worker.child import job_from, perform
from dabhand_kit.worker.limits import reserved_bytes

if __name__ == "__main__":
    os._exit(perform(job_from(int(sys.argv[1])), reserved_bytes()))
