import json
import os
import socket
import sys
from contextlib import contextmanager
from urllib.parse import urlsplit

import pytest

from tests.harness.dabhand import command, launch

# On Linux this is the machine too, but a server that listens on 127.0.0.1 does not hear it.
ANOTHER_ADDRESS = "127.0.0.2"


@contextmanager
def serving(home, *words):
    ours, its = map(os.fdopen, os.pipe(), "rw")
    with its:
        process = launch(home, ["serve", "--port", "0", *words], its, sys.__stderr__)
    try:
        with ours:
            yield urlsplit(json.loads(ours.readline())["link"])
    finally:
        process.terminate()
        process.wait(30)


def hears(host, port):
    with socket.socket() as caller:
        return caller.connect_ex((host, port)) == 0


def test_the_server_listens_only_on_loopback_unless_told(server):
    port = urlsplit(server.url).port
    assert hears("127.0.0.1", port)
    assert not hears(ANOTHER_ADDRESS, port)


@pytest.mark.parametrize(
    ("host", "in_link"), [("0.0.0.0", "127.0.0.1"), (ANOTHER_ADDRESS, ANOTHER_ADDRESS)]
)
def test_the_link_and_other_commands_reach_a_server_on_another_address(tmp_path, host, in_link):
    with serving(tmp_path / "home", "--host", host) as link:
        assert link.hostname == in_link
        assert hears(ANOTHER_ADDRESS, link.port)
        _, second = command(tmp_path / "home", "serve")
    assert "already running" in second["error"]
    assert link.geturl() in second["error"]


@pytest.mark.parametrize("host", ["", "my laptop", "192.0.2.999"])
def test_a_host_that_is_no_address_is_refused_by_name(tmp_path, host):
    status, said = command(tmp_path / "home", "serve", "--host", host)
    assert status == 1
    assert f"'{host}' is not an IP address of this machine" in said["error"]
