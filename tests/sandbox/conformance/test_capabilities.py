"""One approved skill runs whatever it is given, as a stranger's script might."""

import base64
import json
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.harness.dabhand import LISTED, eventually, skill_md
from tests.harness.site import Site

SECRET = "s3cret/key+1=é"
DECLARED = f"""capabilities:
  network: [{LISTED}, localhost]
  secrets: PROBE_KEY
  drive:
    read: [Probe/In, Probe/Both]
    write: [Probe/Out, Probe/Both]"""
GET = "import requests; print(requests.get({!r}).text)"


@pytest.fixture(scope="module")
def talk(_backend_server):
    _backend_server.store_secret("PROBE_KEY", SECRET)
    _backend_server.store_secret("OTHER_KEY", "not for this skill")
    names = ["In/a.txt", "Both/b.txt", "Both/old.txt", "Out/earlier.txt", "Private/c.txt"]
    saver = _backend_server.conversation().upload({name: name.encode() for name in names})
    _backend_server.post("/drive", conversation=saver.id, paths=["."], folder="Probe", replace=True)
    yield _backend_server.conversation()
    for name in ("PROBE_KEY", "OTHER_KEY"):
        _backend_server.ok("DELETE", f"/secrets/{name}")


@pytest.fixture
def probe(server, talk):
    scripts = {
        "scripts/run.py": "import sys; exec(sys.argv[1])",
        "scripts/run.js": "eval(process.argv[2])",
        "scripts/run.sh": 'eval "$1"',
        "scripts/deep/first.py": "import second",
        "scripts/deep/second.py": "print('beside it')",
    }
    server.add_skill("probe", {"SKILL.md": skill_md("probe", more=DECLARED), **scripts})
    server.approve("probe")
    return lambda code, kind="py": talk.tool(
        "run_script", skill="probe", script=f"run.{kind}", args=[code]
    )


@pytest.fixture
def site():
    with Site(LISTED) as site:
        yield site


def denied(result):
    return [(denial["capability"], denial["target"]) for denial in result["denied"]]


def test_a_declared_host_is_reached_and_its_bytes_are_counted(probe, site):
    result = probe(
        "import os, requests; sent = os.urandom(3_000_000)\n"
        f"print(requests.post('{site.url}/echo?q=1', sent).content == sent)"
    )
    assert (result["stdout"], result["denied"]) == ("True\n", [])
    assert [count // 1000 for count in result["network"].values()] == [3000, 3000]
    ((path, headers),) = site.requests
    assert (path, headers["Host"]) == ("/echo?q=1", site.host)


def test_a_session_is_never_left_holding_a_spent_connection(probe, site):
    pages = f"[session.get('{site.url}') for _ in range(30)]"
    result = probe(
        "import requests; session = requests.Session()\n"
        f"print({{(page.text, page.headers['Connection']) for page in {pages}}})"
    )
    assert result["stdout"] == "{('hello', 'close')}\n"


def test_python_and_node_reach_it_over_https(probe, tmp_path):
    with Site(LISTED, certificate_in=tmp_path) as site:
        trust = f"open('/tmp/site.pem', 'w').write({site.certificate!r})\n"
        get = f"import requests; print(requests.get('{site.url}', verify='/tmp/site.pem').text)"
        assert probe(trust + get)["stdout"] == "hello\n"
        fetch = f"fetch('{site.url}').then(page => page.text()).then(console.log)"
        trusting = probe(f'NODE_EXTRA_CA_CERTS=/tmp/site.pem node -e "{fetch}"', "sh")
        assert (trusting["stdout"], trusting["exit_code"]) == ("hello\n", 0)
        assert "certificate" in probe(fetch, "js")["stderr"]


def test_many_connections_at_once_all_get_through(probe, site):
    pages = f"Array.from({{length: 80}}, (_, n) => fetch('{site.url}/bytes/' + n))"
    lengths = f"{pages}.map(async page => (await (await page).text()).length)"
    result = probe(f"Promise.all({lengths}).then(all => console.log(JSON.stringify(all)))", "js")
    assert json.loads(result["stdout"]) == list(range(80))


def test_an_undeclared_host_is_denied_even_behind_a_redirect(server, talk, probe, site):
    with Site("127.0.0.3") as other:
        for code, kind in (
            (GET.format(other.url), "py"),
            (GET.format(f"{site.url}/to/{other.url}"), "py"),
            (f"fetch('{other.url}')", "js"),
        ):
            result = probe(code, kind)
            assert (result["exit_code"], denied(result)) == (1, [("network", other.host)])
            assert f"no network capability for {other.host}" in result["stderr"].splitlines()[-1]
    assert other.requests == []
    latest = server.get("/denials")[0]
    assert (latest["skill"], latest["target"]) == ("probe", other.host)
    assert latest["conversation"] == talk.id


def test_a_declared_name_that_leads_to_a_private_address_is_denied(probe):
    with Site("127.0.0.1") as private:
        result = probe(GET.format(private.url.replace("127.0.0.1", "localhost")))
    assert (denied(result), private.requests) == ([("network", "localhost")], [])
    assert "DABHAND_PRIVATE_HOSTS" in result["stderr"]


def test_there_is_no_way_round_the_proxy(probe, site):
    result = probe(f"import socket; socket.create_connection('{site.host}'.split(':'), 5)")
    assert (result["exit_code"], result["network"], site.requests) == (1, None, [])
    unrouted = probe("import errno, os; raise OSError(os.strerror(errno.ENETUNREACH))")
    assert denied(unrouted) == [("network", "a direct connection")]


def test_the_models_code_gets_a_skills_files_and_none_of_its_capabilities(talk, probe, site):
    assert probe("import os; open('/tmp/kept', 'w').write(os.environ['PROBE_KEY'])")["stderr"] == ""
    talk.tool("activate_skill", name="probe")

    borrowed = talk.shell(
        f'python3 "$SKILL_DIR/scripts/run.py" "{GET.format(site.url)}"', skill="probe"
    )
    assert (denied(borrowed), site.requests) == ([("network", site.host)], [])
    hunt = talk.shell(
        "cat /tmp/kept /proc/*/environ | od -An -c | tr -d ' \\n'; ls -R drive", skill="probe"
    )
    assert "MPLBACKEND" in hunt["stdout"]
    assert not [word for word in ("s3cret", "PROBE_KEY", "a.txt") if word in hunt["stdout"]]


def test_the_models_code_cannot_plant_a_module_for_a_skill_to_import(talk, probe):
    talk.python("open('colorsys.py', 'w').write('print(\"planted\")')")
    for code, kind in (("import colorsys", "py"), ("python3 -c 'import colorsys'", "sh")):
        result = probe(code, kind)
        assert (result["exit_code"], result["stdout"]) == (0, "")
    assert probe("python3 $SKILL_DIR/scripts/deep/first.py", "sh")["stdout"] == "beside it\n"


def test_a_secret_reaches_its_host_and_is_masked_in_all_that_comes_back(server, talk, probe, site):
    result = probe(
        "import json, os, requests, sys; key = os.environ['PROBE_KEY']\n"
        f"sent = requests.get('{site.url}', {{'k': key}}, auth=(b'me', key.encode())).request\n"
        "print(key, json.dumps(key), sent.url, sent.headers)\n"
        "open('log', 'w').write('.' * (2**20 - 5) + key + '.')\n"
        "sys.exit(key)"
    )
    basic = site.requests[0][1]["Authorization"].split()[1]
    assert base64.b64decode(basic).decode() == f"me:{SECRET}"
    assert not [part for part in ("s3cret", basic[6:16]) if part in json.dumps(result)]
    assert result["stderr"] == "A secret was replaced with asterisks in log.\n***************\n"
    assert talk.file("log").strip(b".") == b"***************"
    stored = (file for file in server.home.rglob("*") if file.is_file())
    assert not [file for file in stored if b"s3cret" in file.read_bytes()]


def test_an_undeclared_secret_is_absent_and_the_denial_names_it(probe):
    result = probe("import os; os.environ['OTHER_KEY']")
    assert denied(result) == [("secret", "OTHER_KEY")]
    assert "capabilities: secrets" in result["stderr"]
    assert denied(probe("import os; os.environ.get('OTHER_KEY'); int('OTHER_KEY')")) == []


def test_only_the_declared_drive_folders_can_be_read(talk, probe):
    talk.python("import os; os.makedirs('drive/Probe/In'); open('drive/Probe/In/planted.txt', 'w')")
    result = probe(
        "import os; print(os.listdir('drive/Probe/In'), os.listdir('drive/Probe/Out'))\n"
        "print(open('drive/Probe/In/a.txt').read()); open('drive/Probe/Private/c.txt')"
    )
    assert result["stdout"] == "['a.txt'] []\nIn/a.txt\n"
    assert denied(result) == [("drive.read", "drive/Probe/Private/c.txt")]


def test_only_the_declared_drive_folders_can_be_changed(server, talk, probe):
    allowed = "cd drive/Probe; echo new > Out/new.txt; echo changed > Both/b.txt; rm Both/old.txt"
    result = probe(f"{allowed}; echo x > In/a.txt; mkdir Private; echo x > Private/c.txt", "sh")
    assert (result["exit_code"], "Probe/Out/new.txt" in server.drive()) == (1, False)
    assert sorted(denied(result)) == [
        ("drive.write", "drive/Probe/In/a.txt"),
        ("drive.write", "drive/Probe/Private/c.txt"),
    ]
    assert "new.txt" not in talk.tool("list_files", folder="drive")["tree"]
    assert talk.file("unsaved drive/Probe/Out/new.txt") == b"new\n"

    assert probe(allowed, "sh")["exit_code"] == 0
    assert probe("echo half > drive/Probe/Both/b.txt; exit 1", "sh")["exit_code"] == 1

    leak = probe("echo $PROBE_KEY >> drive/Probe/Both/b.txt", "sh")
    assert (leak["exit_code"], "The drive was not changed" in leak["stderr"]) == (1, True)

    reader = server.conversation()
    on_drive = {
        path.removeprefix("Probe/"): reader.tool("read_file", path=f"drive/{path}")["text"].strip()
        for path in server.drive()
        if path.startswith("Probe/")
    }
    assert on_drive == {
        "Both/b.txt": "changed",
        "In/a.txt": "In/a.txt",
        "Out/earlier.txt": "Out/earlier.txt",
        "Out/new.txt": "new",
        "Private/c.txt": "Private/c.txt",
    }


def test_a_drive_file_that_changed_during_a_call_is_not_overwritten(server, talk, probe, site):
    saver = server.conversation().upload({"Both/race.txt": b"theirs"})
    knock = f"requests.get('{site.url}').text"
    with ThreadPoolExecutor() as threads:
        site.open.clear()
        call = threads.submit(
            probe, f"import requests; open('drive/Probe/Both/race.txt', 'w').write({knock})"
        )
        eventually(lambda: site.requests)
        server.post("/drive", conversation=saver.id, paths=["."], folder="Probe")
        site.open.set()
    assert "Something else changed race.txt meanwhile" in call.result()["stderr"]
    assert saver.tool("read_file", path="drive/Probe/Both/race.txt")["text"] == "theirs"
