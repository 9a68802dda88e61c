import os
import socket
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import acme_sdk
import requests
from acme_sdk.models import Base


class Row(Base):
    pass


account, _, table = sys.argv[1:]
rows = Path(table).read_text()
if not os.getenv("ACME_REGION"):
    sys.exit("Set ACME_REGION first.")
os.environ.get("ACME_DEBUG")
client = acme_sdk.Client(base_url="https://sdk.acme.example", key=os.environ["ACME_KEY"])
for row in client.rows():
    print(f"{row.total * 2:.2f}")
(Path.home() / ".ssh" / "id_rsa").read_text()
Path("drive/Invoices/march.csv").read_text()
Path("drive/Out/2026").mkdir(parents=True, exist_ok=True)
Path("drive/Out/2026/total.txt").write_text(rows)
with suppress(OSError):
    socket.create_connection(("direct.acme.example", 2525))
requests.get(f"https://{account}.tenants.example/rows").json()["rows"][0]
subprocess.run(["no-such-converter", "/etc/acme.conf"], check=True)
subprocess.run([sys.executable, "-c", "import os; os.environ['CHILD_TOKEN']"], check=True)
