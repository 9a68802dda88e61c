import json

import pytest

from tests.harness.dabhand import skill_md

AWKWARD = "été $(touch made) `id` \"x\" 'y'\n{{times}}"
ARGUMENTS = "arguments:\n  text: string\n  times: {type: integer, default: 2}"
ENTRIES = {
    "python": "from dabhand_kit.script import arguments, finish\ngiven = arguments()\n"
    "finish({'said': given['text'] * given['times']})",
    "node": "const { text, times } = JSON.parse(require('fs').readFileSync(0));\n"
    "console.log(JSON.stringify({ said: text.repeat(times) }));",
    # As Notepad saves it.
    "shell": '\ufeff#!/bin/sh\r\nfor n in $(seq "$ARG_TIMES"); do\r\n'
    'printf %s "$ARG_TEXT"\r\ndone\r\n',
}
WASI = """(module
  (import "wasi_snapshot_preview1" "fd_read" (func $read (param i32 i32 i32 i32) (result i32)))
  (import "wasi_snapshot_preview1" "fd_write" (func $write (param i32 i32 i32 i32) (result i32)))
  (import "wasi_snapshot_preview1" "proc_exit" (func $exit (param i32)))
  (import "wasi_snapshot_preview1" "path_open"
    (func $open (param i32 i32 i32 i32 i32 i64 i64 i32 i32) (result i32)))
  (memory (export "memory") 1)
  (data (i32.const 32) "out.txt../tmp/x")
  (func $create (param $folder i32) (param $name i32) (param $length i32) (result i32)
    (call $open (local.get $folder) (i32.const 0) (local.get $name) (local.get $length)
      (i32.const 1) (i64.const 64) (i64.const 0) (i32.const 0) (i32.const 16)))
  (func $copy_input_to (param $file i32)
    (i32.store (i32.const 0) (i32.const 100)) (i32.store (i32.const 4) (i32.const 900))
    (drop (call $read (i32.const 0) (i32.const 0) (i32.const 1) (i32.const 4)))
    (drop (call $write (local.get $file) (i32.const 0) (i32.const 1) (i32.const 8))))
  (func (export "_start") {}))"""
MODULES = {
    "echo": "(call $copy_input_to (i32.const 1))",
    "save": "(drop (call $create (i32.const 3) (i32.const 32) (i32.const 7)))"
    "(call $copy_input_to (i32.load (i32.const 16)))",
    "climb": "(call $exit (call $create (i32.const 3) (i32.const 39) (i32.const 8)))",
    "deface": "(call $exit (call $create (i32.const 5) (i32.const 32) (i32.const 7)))",
    "grow": "(call $exit (i32.eq (memory.grow (i32.const 10000)) (i32.const -1)))",
    "spin": "(loop $again (br $again))",
    "trap": "unreachable",
}
NOT_PERMITTED = 63


def tool_md(name, runtime_type, entry):
    return skill_md(name, more=f"runtime_type: {runtime_type}\nentry: {entry}\n{ARGUMENTS}")


@pytest.mark.parametrize(("runtime", "ending"), [("python", "py"), ("node", "js"), ("shell", "sh")])
def test_a_script_gets_its_typed_arguments_as_data(server, shared, runtime, ending):
    entry = f"scripts/say.{ending}"
    server.add_skill("say", {"SKILL.md": tool_md("say", runtime, entry), entry: ENTRIES[runtime]})
    result = shared.tool("say", text=AWKWARD)
    said = result["stdout"] if runtime == "shell" else result["data"]["said"]
    assert (said, result["exit_code"], result["files"]) == (AWKWARD * 2, 0, [])


def test_a_wasi_module_has_its_arguments_its_files_limits_and_nothing_else(server, chat):
    import wasmtime

    modules = {
        f"{name}.wasm": bytes(wasmtime.wat2wasm(WASI.format(m))) for name, m in MODULES.items()
    }
    files = {"SKILL.md": tool_md("wasi", "wasm", "echo.wasm"), "junk.wasm": b"\0asm?", **modules}
    server.add_skill("wasi", files)

    def run(name, **more):
        return chat.tool("run_script", skill="wasi", script=f"{name}.wasm", **more)

    assert chat.tool("wasi", text=AWKWARD)["data"] == {"text": AWKWARD, "times": 2}
    assert run("save")["files"] == ["out.txt"]
    assert [run(name)["exit_code"] for name in ("climb", "deface")] == [NOT_PERMITTED] * 2
    assert run("grow")["exit_code"] == 1
    assert run("spin", timeout=2)["limit"] == "time"
    assert "unreachable" in run("trap")["stderr"]
    assert "The WASI module failed" in run("junk")["stderr"]


@pytest.mark.parametrize(
    ("command", "exit_code", "stdout"),
    [
        ("echo été 日本; pwd", 0, "été 日本\n/conversation\n"),
        ("set -o pipefail; yes | head -n 1", 141, "y\n"),
        ("no-such-program", 127, ""),
        ("cat; kill -TERM $$", 143, ""),
        ("python3 -c 'import dabhand_kit, pptx; print(1)'; node -p 1+1", 0, "1\n2\n"),
        ("printf '#!/bin/sh\\necho ran' > /tmp/x; chmod +x /tmp/x; /tmp/x", 0, "ran\n"),
        ("sleep 99 & echo left", 0, "left\n"),
    ],
)
def test_a_command_behaves_as_in_a_new_shell(shared, command, exit_code, stdout):
    result = shared.shell(command)
    assert (result["exit_code"], result["stdout"]) == (exit_code, stdout)


def test_a_skill_brings_its_files_and_modules_to_the_models_code(server, shared):
    script = "#!/bin/sh\necho from the script"
    files = {"scripts/rates.py": "VAT = 20", "scripts/go": script, "large.bin": bytes(3_000_000)}
    server.add_skill("lender", {"SKILL.md": skill_md("lender"), **files})
    (server.skills / "lender/scripts/go").chmod(0o755)
    code = "import os, rates; print([rates.VAT, os.path.getsize('/skills/lender/large.bin')])"
    assert json.loads(shared.python(code, skill="lender")["stdout"]) == [20, 3_000_000]
    assert shared.shell("$SKILL_DIR/scripts/go", skill="lender")["stdout"] == "from the script\n"

    server.add_skill("lender", {"scripts/rates.py": "VAT = 21"})
    assert json.loads(shared.python(code, skill="lender")["stdout"])[0] == 21


def test_code_can_still_talk_to_a_server_of_its_own(shared):
    result = shared.python(
        "import http.server as h, threading, urllib.request as u\n"
        "own = h.HTTPServer(('127.0.0.1', 0), h.SimpleHTTPRequestHandler)\n"
        "threading.Thread(target=own.handle_request).start()\n"
        "print(u.urlopen(f'http://127.0.0.1:{own.server_port}').status)"
    )
    assert (result["stdout"], result["denied"]) == ("200\n", [])


def test_a_workflow_fails_with_what_node_threw(server, shared):
    workflow = "skill lost { step look { tool: lost  args: {} } }"
    instructions = skill_md("lost", more="runtime_type: node\nentry: look.mjs")
    files = {"look.mjs": "throw new Error('No such customer')", "workflow.skill": workflow}
    server.add_skill("lost", {"SKILL.md": instructions, **files})
    assert shared.run("lost")["error"] == "Error: No such customer"
