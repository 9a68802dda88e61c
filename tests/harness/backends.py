"""Pointing a server at a back end, and seeing what it has started there."""

from pathlib import Path

from tests.harness.images import SANDBOX


def engine_for(backend, request):
    return request.getfixturevalue("podman_engine" if backend == "podman" else "docker_engine")


def settings_for(backend, request):
    if backend == "bubblewrap":
        return {"sandbox": backend}
    engine = engine_for(backend, request)
    return {"sandbox": backend, "sandbox_image": SANDBOX, "extra": engine.environment}


def children_of(pid):
    lists = Path(f"/proc/{pid}/task").glob("*/children")
    direct = [child for listed in lists for child in listed.read_text().split()]
    return direct + [below for child in direct for below in children_of(child)]


def is_alive(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[0] != "Z"
    except OSError:
        return False
