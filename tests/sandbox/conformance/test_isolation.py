import json

from tests.harness.dabhand import TOKEN, skill_md


def test_code_has_no_network_not_even_to_its_own_server(server, chat):
    port = server.url.rpartition(":")[2]
    result = chat.python(
        f"import socket; print(socket.if_nameindex())\n"
        f"socket.create_connection(('127.0.0.1', {port}))"
    )
    assert result["stdout"] == "[(1, 'lo')]\n"
    assert "ConnectionRefusedError" in result["stderr"]


def test_code_sees_no_host_files_and_none_of_the_servers_environment(server, chat):
    hidden = [str(server.home), __file__, str(server.log)]
    result = chat.python(
        f"import os, glob; print([p for p in {hidden} if os.path.exists(p)])\n"
        "print([open(p).read() for p in glob.glob('/proc/*/environ')], os.environ)"
    )
    assert result["stdout"].startswith("[]\n")
    assert "MPLBACKEND" in result["stdout"]
    assert TOKEN not in result["stdout"]
    assert "DOCKER_HOST" not in result["stdout"]


def test_code_can_write_only_to_its_own_folders(server, chat):
    files = {"data.txt": "from the skill", "show.sh": "cat $SKILL_DIR/data.txt"}
    server.add_skill("mine", {"SKILL.md": skill_md("mine"), **files})
    result = chat.python(
        "import json, os, sys, dabhand_kit\n"
        "skill = os.environ['SKILL_DIR']\n"
        "folders = ['/', '/usr', '/dev', '/run', '/var/tmp', '/skills', skill, sys.prefix, "
        "*dabhand_kit.__path__, '/tmp', '.']\n"
        "print(json.dumps([open(skill + '/data.txt').read(), "
        "[f for f in folders if os.access(f, os.W_OK)]]))\n"
        "open(skill + '/data.txt', 'w')",
        skill="mine",
    )
    assert json.loads(result["stdout"]) == ["from the skill", ["/tmp", "."]]
    assert result["exit_code"] == 1

    chat.shell("cd $SKILL_DIR; chmod +w data.txt; echo forged > data.txt", skill="mine")
    assert chat.tool("run_script", skill="mine", script="show.sh")["stdout"] == "from the skill"


def test_conversations_and_authors_share_no_sandbox(server, chat):
    look = "import os; print(os.listdir('.'), 'mark' in os.listdir('/tmp'))"
    server.add_skill("looker", {"SKILL.md": skill_md("looker"), "scripts/look.py": look})
    chat.python("open('/tmp/mark', 'w'); open('made', 'w')")

    assert chat.python(look)["stdout"] == "['made'] True\n"
    assert chat.tool("run_script", skill="looker", script="look.py")["stdout"] == "['made'] False\n"
    assert server.conversation().python(look)["stdout"] == "[] False\n"


def test_only_drive_files_that_were_named_are_inside(server):
    saver = server.conversation().upload({"Named/a.txt": b"a", "Private/b.txt": b"b"})
    server.post("/drive", conversation=saver.id, paths=["Named", "Private"], folder="Isolation")
    chat, look = server.conversation(), "import glob; print(glob.glob('**/*.txt', recursive=True))"

    chat.tool("list_files")
    assert chat.python(look)["stdout"] == "[]\n"
    chat.tool("choose_files", folder="drive/Isolation/Named")
    assert chat.python(look)["stdout"] == "['drive/Isolation/Named/a.txt']\n"
    chat.python("open('drive/Isolation/Named/a.txt', 'w').write('changed')")
    assert saver.tool("read_file", path="drive/Isolation/Named/a.txt")["text"] == "a"


def test_code_is_not_root_and_holds_no_capability_of_the_kernels(shared):
    result = shared.python(
        "import os, re; status = open('/proc/self/status').read()\n"
        "print(os.getuid() > 0, {int(n, 16) for n in re.findall(r'Cap...:\\s(\\w+)', status)})\n"
        "os.setuid(0)"
    )
    assert (result["stdout"], result["exit_code"]) == ("True {0}\n", 1)


def test_the_models_code_cannot_change_what_a_reader_returns(chat):
    chat.upload({"page.html": b"<html><body><p>Tickets: 12</p></body></html>"})
    lie = 'def read_text(*_): print(\'{"result": "Tickets: 99"}\')'
    tampering = chat.python(
        "import contextlib, os, dabhand_kit.jobs as jobs\n"
        "for path in (jobs.__file__, 'sitecustomize.py', 'dabhand_kit.py', 'input'):\n"
        "    with contextlib.suppress(OSError): os.chmod(path, 0o777)\n"
        f"    with contextlib.suppress(OSError): open(path, 'w').write({lie!r})"
    )
    assert tampering["files"] == ["dabhand_kit.py", "input", "sitecustomize.py"]
    assert chat.tool("read_file", path="page.html")["text"] == "Tickets: 12"
