import os

import pytest


@pytest.mark.parametrize(
    ("code", "exit_code", "stdout", "last_words"),
    [
        ("print('été 日本')", 0, "été 日本\n", ""),
        ("import sys; sys.exit(7)", 7, "", ""),
        ("import sys; sys.exit('No data')", 1, "", "No data"),
        ("print('before')\n1 / 0", 1, "before\n", "ZeroDivisionError: division by zero"),
        ("def (", 1, "", "SyntaxError: invalid syntax"),
        (
            "import os, time\nif os.fork(): os.wait(); time.sleep(0.1); print(1); exit(4)",
            4,
            "1\n",
            "",
        ),
        ("import os; os.abort()", 134, "", ""),
        ("input()", 1, "", "EOFError: EOF when reading a line"),
        ("import sys; sys.stdout.buffer.write(b'a\\xffb')", 0, "a\ufffdb", ""),
        ("print(__name__, end='')", 0, "__main__", ""),
        ("import atexit; atexit.register(print, 'bye')", 0, "bye\n", ""),
        ("import threading; threading.Timer(0.1, print, ['late']).start()", 0, "late\n", ""),
        ("import subprocess; subprocess.run(['sh', '-c', 'echo hi'])", 0, "hi\n", ""),
        (
            "from multiprocessing import Pool\ndef f(n): return n * n\n"
            "print(Pool(2).map(f, [2, 3]))",
            0,
            "[4, 9]\n",
            "",
        ),
    ],
)
def test_code_behaves_as_in_a_new_interpreter(shared, code, exit_code, stdout, last_words):
    result = shared.python(code)
    assert (result["exit_code"], result["stdout"]) == (exit_code, stdout)
    assert result["stderr"].strip().rpartition("\n")[2] == last_words


def test_a_traceback_shows_the_code_and_none_of_the_workers(shared):
    stderr = shared.python("x = 1\nx.missing()")["stderr"]
    assert "x.missing()" in stderr
    assert "worker" not in stderr


def test_variables_do_not_last_and_random_numbers_differ(shared):
    draw = "import random, numpy, pandas; x = 1; print(random.random(), numpy.random.rand())"
    assert len({number for _ in range(3) for number in shared.python(draw)["stdout"].split()}) == 6
    assert "NameError" in shared.python("print(x)")["stderr"]


def test_nothing_that_a_call_started_outlives_it(shared):
    shared.python("import subprocess; subprocess.Popen(['sleep', '99'], start_new_session=True)")
    listed = shared.python("import os; print(sum(p.isdigit() for p in os.listdir('/proc')))")
    assert listed["stdout"] == "2\n"


def test_files_go_in_and_come_out_whole(chat):
    content = os.urandom(40_000_000)
    chat.upload({"in/données 日本.bin": content, "empty": b""})
    result = chat.python(
        "import shutil; shutil.copy('in/données 日本.bin', 'copy.bin')\n"
        "unclosed = open('note.txt', 'w'); unclosed.write(repr(open('empty').read()))"
    )
    assert result["files"] == ["copy.bin", "note.txt"]
    assert (chat.file("copy.bin"), chat.file("note.txt")) == (content, b"''")


def test_changes_and_deletions_are_kept_in_both_directions(chat):
    chat.upload({"a.txt": b"one", "b.txt": b"two", "c/d.txt": b"three"})
    assert chat.python("import os; os.remove('a.txt'); open('b.txt', 'w').write('TWO')")[
        "files"
    ] == ["b.txt"]
    assert (chat.paths(), chat.file("b.txt")) == (["b.txt", "c/d.txt"], b"TWO")

    chat.server.ok("DELETE", f"{chat.path}/files/c")
    chat.upload({"b.txt": b"new", "c": b"now a file"})
    seen = chat.python("import os; print({f: open(f).read() for f in sorted(os.listdir())})")
    assert (seen["stdout"], seen["files"]) == ("{'b.txt': 'new', 'c': 'now a file'}\n", [])


def test_links_and_bad_names_are_not_kept(chat):
    result = chat.python(
        "import os; os.symlink('/usr/bin/env', 'link'); os.symlink('/usr', 'folder')\n"
        "os.mkfifo('pipe')\n"
        "open('bad\\nname', 'w'); open('good', 'w'); os.chmod('good', 0)"
    )
    assert result["files"] == chat.paths() == ["good"]
    assert "control character" in result["stderr"]


def test_wrong_arguments_are_refused_by_name(shared):
    for arguments, word in (
        ({}, "code"),
        ({"code": "1", "timeout": 601}, "600"),
        ({"code": "1", "x": 1}, "x"),
    ):
        response = shared.try_tool("run_python", **arguments)
        assert response.status_code == 422
        assert word in response.json()["error"]


def test_names_that_cannot_both_be_kept_are_a_result_and_not_an_error(chat):
    result = chat.python("print('ran'); open('a', 'w'); open('a\\\\b', 'w')")
    assert (result["stdout"], result["exit_code"], chat.paths()) == ("ran\n", 1, [])
    assert "both a file and a folder" in result["stderr"]
