import pytest

from tests.harness.added import add_tools, error_of, forget_tools
from tests.harness.dabhand import LISTED
from tests.harness.site import Site

PROBES = """
import os, socket, subprocess, time, urllib.request
CALLS = []

def attempt(code: str) -> object:
    names = dict(globals())
    try:
        exec(code, names)
    except BaseException:
        time.sleep(60)
    return names.get("result")

@tool
def bare(code: str) -> object:
    return attempt(code)

@tool(permissions=["filesystem:read"])
def reader(code: str) -> object:
    return attempt(code)

@tool(permissions=["filesystem:read:in", "filesystem:write:out"])
def filer(code: str) -> object:
    return attempt(code)

@tool(permissions=["network:https"])
def caller(code: str) -> object:
    return attempt(code)
"""
TUNNEL = """
link = socket.create_connection(("127.0.0.1", int(os.environ["HTTPS_PROXY"].split(":")[2])))
link.sendall(b"CONNECT HOST HTTP/1.1\\r\\n\\r\\n"); link.recv(99)
link.sendall(b"GET / HTTP/1.0\\r\\n\\r\\n"); time.sleep(60)
"""


@pytest.fixture
def chat(server):
    add_tools(server, probes_py=PROBES)
    yield server.conversation().upload({"in/a.txt": b"kept", "b.txt": b"other"})
    forget_tools(server)


def stopped(chat, tool, code):
    """The denial that ended the call, which would otherwise have slept past its time."""
    error = error_of(chat.try_tool(tool, code=code))
    denial = chat.server.get("/denials")[0]
    assert (denial["tool"], denial["conversation"]) == (tool, chat.id), error
    assert denial["message"] in error
    return denial["capability"], denial["target"]


def test_a_call_finds_nothing_that_another_has_left(chat):
    look = """
sleepers = [p for p in os.listdir("/proc") if p.isdigit() and b"sleep" in open(f"/proc/{p}/cmdline", "rb").read()]
result = [CALLS[:], os.path.exists("/tmp/left"), os.listdir("/dev/shm"), os.environ.get("LEFT"), sleepers]
CALLS.append(1); os.environ["LEFT"] = "1"; open("/tmp/left", "w"); open("/dev/shm/left", "w")
subprocess.Popen(["sleep", "99"], start_new_session=True)
"""  # noqa: E501
    assert [chat.tool("bare", code=look) for _ in range(2)] == [[[], False, [], None, []]] * 2


def test_a_tool_has_only_the_files_that_it_declares(chat):
    listing = "result = subprocess.getoutput('find . -type f | sort').split()"
    assert chat.tool("bare", code=listing) == []
    assert stopped(chat, "bare", "open('b.txt')") == ("filesystem.read", "b.txt")
    assert stopped(chat, "reader", "open('/etc/passwd')") == ("filesystem.read", "/etc/passwd")
    assert stopped(chat, "bare", "import glob; glob.glob('*.txt')") == ("filesystem.read", ".")
    by_a_library = "import zipfile; zipfile.ZipFile('/srv/a.zip')"
    assert stopped(chat, "reader", by_a_library) == ("filesystem.read", "/srv/a.zip")
    assert stopped(chat, "reader", "open('b.txt', 'w')") == ("filesystem.write", "b.txt")
    assert stopped(chat, "reader", "os.system('rm b.txt')") == ("filesystem.write", "b.txt")
    assert stopped(chat, "filer", "os.system('mkdir out; touch out/x y')") == (
        "filesystem.write",
        "y",
    )
    assert chat.paths() == ["b.txt", "in/a.txt"]
    assert chat.file("b.txt") == b"other"

    copied = chat.tool("filer", code=f"os.system('cp -r in out'); {listing}")
    assert copied == ["./in/a.txt", "./out/a.txt"]
    assert chat.file("out/a.txt") == b"kept"


def test_https_allows_no_other_traffic(chat):
    with Site(LISTED) as site:
        fetch = f"urllib.request.urlopen('{site.url}')"
        assert stopped(chat, "bare", fetch.replace("http:", "https:")) == ("network", site.host)
        direct = f"socket.socket().connect(('{LISTED}', {site.host.partition(':')[2]}))"
        for code in (fetch, direct, TUNNEL.replace("HOST", site.host)):
            assert stopped(chat, "caller", code) == ("network", site.host)
        assert site.requests == []
