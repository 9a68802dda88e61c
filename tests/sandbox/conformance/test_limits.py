import pytest

FORKS = (
    "import os, time\nfor _ in range({}):\n    if not os.fork():\n        {}\n        os._exit(0)\n"
)


@pytest.mark.parametrize(
    ("limit", "code"),
    [
        ("memory", "x = bytearray(600 * 2**20)"),
        ("memory", FORKS.format(4, "x = b'x' * 200_000_000; time.sleep(20)") + "time.sleep(20)"),
        ("processes", FORKS.format(300, "time.sleep(20)") + "time.sleep(20)"),
        ("disk", "f = open('big', 'wb')\nwhile True: f.write(bytes(2**22))"),
        ("disk", "open('/tmp/big', 'wb').write(bytes(100 * 2**20))"),
        ("disk", "open('sparse', 'wb').truncate(2**40)"),
        ("disk", "for n in range(10_001): open(f'{n}', 'w')"),
    ],
)
def test_a_call_that_meets_a_limit_says_which_and_the_next_one_works(chat, limit, code):
    chat.upload({"kept.txt": b"still here"})
    result = chat.python(code)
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
