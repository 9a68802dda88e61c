"""A server of MCP's older, handshake era, which misbehaves on request. It starts in no time."""

import json
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

UNRULY = {"command": sys.executable, "args": ["-S", __file__]}
NAMES = ["echo", "environment", "pids", "die", "flood", "grow", "fault"]
TOOLS = [{"name": name, "inputSchema": {"type": "object"}} for name in NAMES]


def call(name, arguments):
    if name == "environment":
        return json.dumps(dict(os.environ))
    if name == "pids":
        signal.signal(signal.SIGTERM, signal.SIG_IGN)
        sleepers = [subprocess.Popen(["sleep", "60"], start_new_session=own) for own in (0, 1)]
        return json.dumps([os.getpid(), *(sleeper.pid for sleeper in sleepers)])
    if name == "die":
        sys.exit(f"Out of cheese, with the key {os.environ.get('API_KEY')}")
    if name == "flood":
        return "x" * arguments["size"]
    if name == "grow":
        TOOLS.append({"name": "grown", "inputSchema": {"type": "object"}})
        print('{"jsonrpc": "2.0", "method": "notifications/tools/list_changed"}')
    return f"{name} {json.dumps(arguments)}"


def answer(request, tools=TOOLS):
    method, params = request["method"], request.get("params") or {}
    reply = {"jsonrpc": "2.0", "id": request["id"]}
    if method == "initialize":
        about = {"name": "unruly", "version": "1"}
        result = {"protocolVersion": "2025-06-18", "capabilities": {"tools": {}}}
        return reply | {"result": result | {"serverInfo": about}}
    if method == "tools/list":
        start = int(params.get("cursor", 0))
        more = {"nextCursor": str(start + 3)} if start + 3 < len(tools) else {}
        return reply | {"result": {"tools": tools[start : start + 3], **more}}
    if method == "tools/call" and params["name"] != "fault":
        text = call(params["name"], params.get("arguments"))
        return reply | {"result": {"content": [{"type": "text", "text": text}]}}
    return reply | {"error": {"code": -32601, "message": f"No, {os.environ.get('API_KEY')}."}}


def main(tools_file=None):
    tools = json.loads(Path(tools_file).read_text()) if tools_file else TOOLS
    print("Starting up, and this is not JSON", flush=True)
    for line in sys.stdin:
        if "id" in (request := json.loads(line)):
            print(json.dumps(answer(request, tools)), flush=True)
    if signal.getsignal(signal.SIGTERM) == signal.SIG_IGN:
        time.sleep(60)


if __name__ == "__main__":
    main(*sys.argv[1:])
