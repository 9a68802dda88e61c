import os
import signal
from pathlib import Path

Path("left-behind.txt").write_text("left behind by a trial")
os.kill(os.getppid(), signal.SIGKILL)
