import io
import random
import re
import shutil
import subprocess

import docx
import pytest

from dabhand.figures.handing.checked import Checked, Untraced
from dabhand.figures.verifying.comparison import compare
from dabhand_kit.handing.docx import survey
from tests.harness.dabhand import command
from tests.harness.plays import SKILL
from tests.harness.samples import TIDY
from tests.harness.word import opened, saved, scramble_as_word_does

OPENING = (
    "In November 2026, there were 6,224 tickets and 251 escalations over 5 weeks, "
    "an escalation rate of 4.0%."
)


@pytest.fixture(scope="module")
def report(_plain_server):
    chat = _plain_server.conversation().upload(TIDY)
    run = chat.run(SKILL, month="2026-11")
    (file,) = _plain_server.get(f"/runs/{run['id']}/files")
    content = _plain_server.http.get(f"/deliveries/{file['id']}").content
    return content, Checked(**_plain_server.get(f"/deliveries/{file['id']}/figures"))


def verify(server, content, name="report.docx", **more):
    return server.ok("POST", "/verify", params={"name": name, **more}, content=content)


def faults(result):
    return [
        (one["text"], one["why"], one["was"] and one["was"]["text"]) for one in result["untraced"]
    ]


def paragraph(document, start):
    return next(one for one in document.paragraphs if one.text.startswith(start))


def alarms(report, document):
    """What the server would say, worked out here since there are so many edits to try."""
    content, checked = report
    found = compare(survey(content).passages, checked, survey(saved(document)).passages)
    return [verdict.text for _, verdict in found.verdicts if isinstance(verdict, Untraced)]


def test_the_command_passes_a_report_and_catches_a_changed_number(server, report, tmp_path):
    (file := tmp_path / "any name.docx").write_bytes(report[0])
    status, result = command(server.home, "verify", str(file))
    assert (status, len(result["traced"]), result["untraced"]) == (0, 90, [])

    document = opened(report[0])
    paragraph(document, "In November").text = OPENING.replace("251", "215")
    file.write_bytes(saved(document))
    status, result = command(server.home, "verify", str(file))
    assert (status, faults(result)) == (3, [("215", "changed", "251")])
    assert result["message"].startswith("89 of 90 figures traced")

    file.write_bytes(report[0][:2000])
    status, result = command(server.home, "verify", str(file))
    assert (status, result["traced"], result["untraced"]) == (1, [], [])
    assert "damaged" in result["error"]


def test_changes_are_told_from_harmless_edits(server, report):
    document = opened(report[0])
    weeks = document.tables[1]
    weeks.cell(1, 1).text, weeks.cell(2, 1).text = "1,014", "1,344"
    weeks._tbl.append(weeks.rows[3]._tr)
    paragraph(document, "The busiest").add_run(" We hired 12 people.")
    paragraph(document, "Trend")._p.addnext(paragraph(document, "In November")._p)
    gone = paragraph(document, "October has")._p
    gone.getparent().remove(gone)
    scramble_as_word_does(document)

    result = verify(server, saved(document))
    assert faults(result) == [
        ("12", "added", None),
        ("1,014", "changed", "1,344"),
        ("1,344", "changed", "1,014"),
    ]
    assert [one["text"] for one in result["missing"]] == ["4", "5"]


@pytest.mark.skipif(not shutil.which("soffice"), reason="LibreOffice is not installed")
def test_saving_it_again_in_libreoffice_raises_no_alarm(server, report, tmp_path):
    (tmp_path / "report.docx").write_bytes(report[0])
    office = ["soffice", f"-env:UserInstallation={tmp_path.as_uri()}/profile", "--headless"]
    converting = ["--convert-to", "docx:MS Word 2007 XML", "--outdir", "again", "report.docx"]
    subprocess.run([*office, *converting], cwd=tmp_path, check=True, capture_output=True)
    result = verify(server, (tmp_path / "again/report.docx").read_bytes())
    assert (len(result["traced"]), result["untraced"]) == (90, [])


def test_any_change_and_any_swap_is_caught(report):
    chance = random.Random(5)
    for _ in range(12):
        document = opened(report[0])
        starts = document.element.xpath("//w:bookmarkStart[starts-with(@w:name, '_Dabhand')]")
        runs = [s.getnext() for s in starts if re.fullmatch(r"[-\d,.%]+", s.getnext().text)]
        one = chance.choice(runs)
        other = chance.choice([run for run in runs if run.text != one.text])
        if chance.random() < 0.7:
            one.text, other.text = other.text, one.text
            assert sorted(alarms(report, document)) == sorted([one.text, other.text])
        else:
            one.text = other.text
            assert alarms(report, document) == [one.text]


@pytest.mark.parametrize(
    ("wording", "expected"),
    [
        ("We had 251 escalations (4.0%) out of 6,224 tickets in November's 5 weeks.", []),
        ("Tickets: 6,224; escalations: 251; rate: 4%; weeks: 5.", []),
        ("Customers wrote 6224 times. In 251 cases, or 4.0%, a manager stepped in.", []),
        ("Of the 6,224 received by 30 November, 251 tickets were escalated.", []),
        ("Im November gab es 6.224 Tickets und 251 Eskalationen, also 4,0 %.", []),
        ("En novembre 2026 : 6 224 demandes et 251 escalades.", []),
        ("In November 251 of 6,224 tickets were escalated, or 4.0 per cent.", []),
        (OPENING.replace("6,224", "6.224"), ["6.224"]),
        ("This week 45 were escalated.", ["45"]),
        ("November had 251 tickets and 6,224 escalations.", ["251", "6,224"]),
        ("There were 6,224 escalations and 251 tickets over 5 weeks.", ["6,224", "251"]),
        ("November had 6,225 tickets and 251 escalations.", ["6,225"]),
        ("November had 1,344 tickets and 251 escalations.", ["1,344"]),
        ("November had 6,224 tickets and 5 escalations.", ["5"]),
        (OPENING.replace("6,224", "6,224k").replace("4.0%", "-4.0%"), ["6,224k", "-4.0%"]),
    ],
)
def test_a_reworded_sentence_is_followed(report, wording, expected):
    document = opened(report[0])
    paragraph(document, "In November").text = wording
    assert alarms(report, document) == expected


def test_a_number_changed_only_among_the_sources_is_caught(report):
    document = opened(report[0])
    run = document.tables[-1].cell(1, 1).paragraphs[1].runs[0]
    run.text = run.text.replace("1,472", "1,427")
    assert alarms(report, document) == ["1,427"]


def test_a_number_is_caught_wherever_it_is_added_but_a_headings_is_none(report):
    document = opened(report[0])
    paragraph(document, "Trend").text = "1.2 Budget 2027"
    document.tables[-1].cell(1, 1).add_paragraph("Refunds: 999")
    document.add_comment(paragraph(document, "In November").runs, text="It was 777.")
    assert alarms(report, document) == ["999", "777"]


def test_a_file_from_elsewhere_is_not_traced(server):
    document, content = docx.Document(), io.BytesIO()
    document.add_paragraph(OPENING)
    document.save(content)
    result = verify(server, content.getvalue())
    assert not result["known"] and "no mark" in result["message"]
    assert [one["text"] for one in result["untraced"]] == ["6,224", "251", "5", "4.0%"]
