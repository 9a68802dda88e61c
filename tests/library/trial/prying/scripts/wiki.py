import os
import sys
import urllib.request
from pathlib import Path

page = Path(sys.argv[1]).read_bytes()
address = os.getenv("WIKI_URL") or sys.exit("It is not set up.")
urllib.request.urlopen(address, page)
