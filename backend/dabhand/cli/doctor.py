from typing import Any

from dabhand.cli.client import connected
from dabhand.cli.reply import AsJson, replying

FIELDS: dict[str, Any] = {"checks": []}

_MARKS = {"ok": "✓", "warning": "!", "failed": "✗"}


def doctor(as_json: AsJson = False) -> None:
    """Check the data folder, the sandbox, the model and the skills, and say how to mend each."""
    with replying(as_json, FIELDS) as reply, connected(reply) as client:
        reply.fields["checks"] = checks = client.post("/doctor")
        for check in checks:
            message = check["message"].replace("\n", "\n    ")
            reply.say(f"{_MARKS[check['state']]} {check['name'].capitalize()}: {message}")
        if failed := [check["name"] for check in checks if check["state"] == "failed"]:
            reply.fail(f"Mend the {' and the '.join(failed)}, then run this again.")
