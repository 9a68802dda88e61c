"""A team's own tools, as files in a server's home."""

import shutil


def add_tools(server, **files):
    """A name's last underscore is its dot. A module is given the decorator."""
    (folder := server.home / "tools").mkdir(exist_ok=True)
    for name, text in files.items():
        lead = "from dabhand_kit import tool" * (name.endswith("_py") and "import tool" not in text)
        (folder / ".".join(name.rsplit("_", 1))).write_text(lead + text)


def forget_tools(server):
    shutil.rmtree(server.home / "tools", ignore_errors=True)
    for added in server.get("/added-tools")["added"]:
        server.ok("DELETE", f"/added-tools/{added['name']}")


def faults(server):
    added = server.get("/added-tools")["added"]
    return [(one["file"], *fault.values()) for one in added for fault in one["faults"]]


def error_of(response):
    assert 400 <= response.status_code < 500, response.text
    return response.json()["error"]
