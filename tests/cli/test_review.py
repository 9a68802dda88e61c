import os
import pty
import subprocess
from pathlib import Path

from tests.harness.dabhand import COMMAND, command, environment
from tests.harness.plays import SKILL
from tests.harness.samples import SETS, word_text


def at_a_terminal(home, words, typed):
    keyboard, terminal = pty.openpty()
    os.write(keyboard, "".join(f"{line}\n" for line in typed).encode())
    try:
        return subprocess.run(
            [COMMAND, *words], env=environment(home), stdin=terminal, capture_output=True, text=True
        )
    finally:
        os.close(keyboard)
        os.close(terminal)


def test_trouble_is_settled_in_the_terminal_and_the_decisions_are_remembered(server, tmp_path):
    first = server.conversation().upload(SETS["trouble"]).run(SKILL, month="2026-11")

    # Options settle some cases, and the rest are listed.
    words = ["review", "--add-together", "b.docx", "--correct", "c.docx:escalations=40"]
    status, reply = command(server.home, *words)
    assert (status, reply["run"], reply["outputs"]["totals"]) == (3, first["id"], None)
    assert [case["name"] for case in reply["cases"] if not case["settled"]] == ["d.docx", "e.docx"]

    leave_out, type_it, escalations, go_without = "2", "1", "2", "1"
    slip, mended = [type_it, escalations, "6.5"], [type_it, escalations, "66"]
    typed = [leave_out, *slip, *mended, go_without]
    done = at_a_terminal(server.home, ["review", first["id"], "--out", tmp_path], typed)
    assert done.returncode == 0, done.stderr
    assert '"6.5" is not a whole count' in done.stderr
    assert "escalations: 1,566  (table 1, row 3: Escalations | 1566)" in done.stderr
    report = word_text(Path(done.stdout.rpartition("Saved ")[2].strip()).read_bytes())
    assert "All weeks | 6,467 | 347" in report
    for sentence in (
        "A person added 'b other.docx' and 'b.docx' together.",
        "A person gave 40 as escalations for 'c.docx'.",
        "A person left out 'd.docx'.",
        "A person corrected escalations in 'e.docx' from 1,566 to 66.",
        "A person accepted that there is no report for the week ending 22 November 2026.",
    ):
        assert sentence in report

    renamed = {f"new/{file.name}": file.read_bytes() for file in SETS["trouble"].iterdir()}
    chat = server.conversation().upload(renamed)
    again = chat.run(SKILL, month="2026-11")
    assert again["outputs"]["totals"] == {"tickets": 6467, "escalations": 347}
    assert "A person left out 'new/d.docx'." in word_text(*again["files"].values())

    (slip,) = [one["id"][:8] for one in server.get("/decisions") if "e.docx" in one["words"]]
    status, reply = command(server.home, "decisions", "undo", slip)
    assert (status, len(reply["decisions"])) == (0, 4)
    assert [item["file"] for item in chat.run(SKILL, month="2026-11")["review"]] == ["new/e.docx"]
    status, reply = command(server.home, "review", "--accept", "e.docx", "--out", tmp_path)
    assert (status, reply["status"], reply["outputs"]["totals"]["escalations"]) == (0, "done", 1847)
    assert all(Path(file).exists() for file in reply["files"])
