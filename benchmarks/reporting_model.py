"""A model that makes the monthly report as its skill says, at once. Run it for its address.

It is asked for a month as YYYY-MM. Its last words are the size of the request that it answers.
"""

import json
import re
from typing import Any

from instant_model import Reply, serve

SKILL = "customer-service-monthly-report"

_STATED = {
    "week_ending": r"Week ending: (\S+)",
    "tickets": r"Tickets received \| (\d+)",
    "escalations": r"Escalations \| (\d+)",
}


def _subagent(document: str) -> Reply:
    found = {name: re.search(pattern, document) for name, pattern in _STATED.items()}
    values: dict[str, Any] = {k: {"value": v[1], "quote": v[0]} for k, v in found.items() if v}
    values["top_issues"] = [
        {"values": {"issue": issue, "tickets": count}, "quote": f"{issue} | {count}"}
        for issue, count in re.findall(r"\] (.+) \| (\d+)", document.partition("Top issues")[2])
    ]
    return "record_values", {"values": values}


def _parent(request: dict[str, Any]) -> Reply:
    messages = request["messages"]
    told = [message["content"] for message in messages if message["role"] == "tool"]
    match len(told):
        case 0:
            return "activate_skill", {"name": SKILL}
        case 1:
            return "list_files", {}
        case 2:
            return "choose_files", {}
        case 3:
            return "extract", {"files": ["."], "fields": f"/skills/{SKILL}/references/fields.json"}
        case 4:
            month = next(m for m in messages if m["role"] == "user")["content"][:7]
            script = {"script": "scripts/summarise.py", "args": [json.loads(told[3])["file"]]}
            return "run_script", {"skill": SKILL, **script, "options": {"month": month}}
    data = json.loads(told[4])["data"]
    if len(told) == 5:
        script = {"script": data["script"], "args": data["args"]}
        return "run_script", {"skill": "bundled:docx", **script}
    if len(told) == 6:
        return "hand_over", {"path": data["report"]}
    return [data["message"], f"\n\nprompt-{len(json.dumps(request))}"]


def _reply(request: dict[str, Any]) -> Reply:
    is_subagent = request["tools"][0]["function"]["name"] == "record_values"
    return _subagent(request["messages"][1]["content"]) if is_subagent else _parent(request)


if __name__ == "__main__":
    serve(_reply)
