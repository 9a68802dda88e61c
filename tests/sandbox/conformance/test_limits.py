import time
from contextlib import suppress

import pytest
from docker.errors import NotFound

from tests.harness.backends import engine_for
from tests.harness.dabhand import skill_md

FORKS = (
    "import os, time\nfor _ in range({}):\n    if not os.fork():\n        {}\n        os._exit(0)\n"
)


@pytest.mark.parametrize(
    ("limit", "code"),
    [
        ("memory", "x = bytearray(600 * 2**20)"),
        ("memory", FORKS.format(4, "x = b'x' * 200_000_000; time.sleep(20)") + "time.sleep(20)"),
        ("processes", "import subprocess\nfor _ in range(300): subprocess.Popen(['sleep', '20'])"),
        ("disk", "f = open('big', 'wb')\nwhile True: f.write(bytes(2**22))"),
        ("disk", "open('/tmp/big', 'wb').write(bytes(100 * 2**20))"),
        ("disk", "open('sparse', 'wb').truncate(2**40)"),
        ("disk", "for n in range(10_001): open(f'{n}', 'w')"),
    ],
)
def test_a_call_that_meets_a_limit_says_which_and_the_next_one_works(chat, limit, code):
    chat.upload({"kept.txt": b"still here"})
    result = chat.python(code, timeout=120)
    assert (result["limit"], result["exit_code"] != 0) == (limit, True)
    assert limit in result["stderr"].splitlines()[-1]

    after = chat.python("import os; print(os.listdir(), open('kept.txt').read())")
    assert after["stdout"] == "['kept.txt'] still here\n"


def test_code_is_stopped_on_time_and_keeps_what_it_had_done(chat):
    result = chat.python(
        "import signal; signal.signal(signal.SIGTERM, signal.SIG_IGN)\n"
        "open('so far', 'w').close(); print('started')\nwhile True: pass",
        timeout=1,
    )
    assert (result["limit"], result["stdout"], result["files"]) == ("time", "started\n", ["so far"])
    assert "time limit of 1 s" in result["stderr"]
    assert chat.python("print(1)")["stdout"] == "1\n"


def test_memory_within_the_limit_can_be_used(chat):
    assert chat.python("print(len(b'x' * 400_000_000))")["stdout"] == "400000000\n"


def test_each_stream_is_cut_at_a_megabyte(chat):
    result = chat.python("import sys; print('a' * 5_000_000); sys.stderr.write('b' * 5_000_000)")
    assert (result["exit_code"], result["limit"], result["stdout"]) == (
        0,
        "output",
        "a" * 1_000_000,
    )
    assert len(result["stderr"]) <= 1_000_000
    assert "output limit" in result["stderr"]


def test_code_that_wrecks_its_sandbox_costs_only_that_call(chat):
    chat.upload({"kept.txt": b"still here"})
    lower_the_workers_limit = "import resource; resource.prlimit(1, resource.RLIMIT_NOFILE, (0, 0))"
    assert chat.python(lower_the_workers_limit)["exit_code"] != 0
    assert chat.python("print(open('kept.txt').read())")["stdout"] == "still here\n"


def test_a_later_error_is_not_blamed_on_a_limit(chat):
    chat.python(
        "import contextlib, threading, time; threading.stack_size(2**16)\n"
        "with contextlib.suppress(RuntimeError):\n"
        "    for _ in range(99): threading.Timer(0.5, int).start()"
    )
    result = chat.python("open('kept', 'w'); raise OSError('No space left on device')")
    assert (result["limit"], result["files"]) == (None, ["kept"])


def test_busy_processes_share_one_cpu(shared, backend, request):
    spin = (
        "import os, time; start = time.monotonic()\n"
        "for _ in range(3):\n"
        "    if not os.fork():\n"
        "        while time.monotonic() < start + 1.5: pass\n"
        "        os._exit(0)\n"
        "print(sum(os.wait3(0)[2].ru_utime for _ in range(3)))"
    )

    def counted_outside():
        """gVisor's own clocks count time that it spends held back."""
        api = engine_for(backend, request).client.api
        stats = {}
        for id in (container["Id"] for container in api.containers()):
            with suppress(NotFound):  # An earlier test's has just been removed.
                stats[id] = api.stats(id, stream=False, one_shot=True)
        return {id: one["cpu_stats"]["cpu_usage"]["total_usage"] / 1e9 for id, one in stats.items()}

    shared.python("1")
    start, before = time.monotonic(), counted_outside() if backend == "gvisor" else None
    used = float(shared.python(spin)["stdout"])
    if before:
        used = max(now - before.get(id, now) for id, now in counted_outside().items())
    assert 0.1 < used < 1.3 * (time.monotonic() - start)


def test_a_skill_may_ask_for_more_up_to_the_ceiling(server, chat):
    def run(memory_mb):
        instructions = skill_md("large", more=f"sandbox:\n  memory_mb: {memory_mb}")
        script = "print(len(b'x' * 600_000_000))"
        server.add_skill("large", {"SKILL.md": instructions, "large.py": script})
        return chat.try_tool("run_script", skill="large", script="large.py", timeout=120).json()

    assert run(1024)["result"]["stdout"] == "600000000\n"
    assert "DABHAND_SANDBOX_MOST_MEMORY_MB" in run(4096)["error"]


def test_a_fork_bomb_is_stopped(chat):
    # Under gVisor each process costs so much that memory can run out first.
    result = chat.python(FORKS.format(300, "time.sleep(20)") + "time.sleep(20)")
    assert result["limit"] in ("processes", "memory")
    assert chat.shell("while :; do sleep 20 & done")["limit"] in ("processes", "memory")
    assert chat.shell("echo well")["stdout"] == "well\n"
