from base64 import b64decode

import pytest

from tests.harness.model import Say, call, in_turn
from tests.harness.web import HOOK, Answer


@pytest.fixture
def counted(chat, model):
    """A conversation whose figure f1 is 6,224, with a report that refers to it."""
    claim = {"tickets": {"value": "6224", "quote": "Tickets: 6,224"}}
    model.script = lambda _: call("record_values", values=claim)
    chat.upload({"week.txt": b"Tickets: 6,224"})
    chat.tool("extract", files=["week.txt"], fields=[{"name": "tickets", "type": "number"}])
    chat.tool("write_file", path="out/Übersicht.md", content="We had {{f1}} tickets.")
    return chat


def test_a_message_goes_by_both_ways_with_its_figures_and_files_filled_in(counted, hook, mail):
    told = {"subject": "Über {{f1}}", "message": "<!channel> {{f1}}\n.\nBye", "files": ["out"]}
    sent = counted.tool("notify", **told)
    assert sent == {"sent": True, "channels": ["webhook", "email"], "to": ["team@example.com"]}
    ((posted,), ((to, email),)) = hook, mail
    assert posted["text"] == "Über 6,224\n\n&lt;!channel> 6,224\n.\nBye"
    assert b"We had 6,224 tickets." in b64decode(posted["files"][0]["base64"])
    assert (to, email["Subject"]) == (["team@example.com"], "Über 6,224")
    assert email.get_body().get_content().splitlines() == ["<!channel> 6,224", ".", "Bye"]
    (attached,) = email.iter_attachments()
    assert attached.get_filename() == "Übersicht.md"
    assert b"We had 6,224 tickets." in attached.get_payload(decode=True)
    assert "no figure f9" in counted.try_tool("notify", message="{{f9}}").text


def test_email_goes_only_to_allowed_people_and_a_subject_adds_no_header(chat, hook, mail):
    for to in ("a@example.com", "a@example.org.example.net", "a@example.org\r\nBcc: b@example.org"):
        assert chat.try_tool("notify", message="Hi", to=[to]).status_code in (403, 422)
    refused = chat.try_tool("notify", message="Hi", to="a@example.org, gone@example.org")
    assert "refused gone@example.org (550 No such user), so nothing was sent" in refused.text
    assert mail == []
    for subject in ("Hi\r\nBcc: b@example.org", "=?utf-8?q?Hi=0D=0ABcc:_b@example.org?="):
        chat.tool("notify", message="Hi", subject=subject, to="A@Example.org")
    assert [(to, email["Bcc"]) for to, email in mail] == [(["A@Example.org"], None)] * 2
    assert hook == []


def test_a_failing_webhook_is_not_named_and_does_not_hold_back_the_email(
    connected, chat, site, mail
):
    site.serve(HOOK, Answer(f"No hook at {HOOK}", status=404))
    error = chat.try_tool("notify", message="Hi").json()["error"]
    assert "404 Not Found" in error and "It did go by email." in error
    assert len(mail) == 1
    assert "very-secret" not in error + connected.log.read_text()


def test_the_agent_sends_nothing_until_a_person_has_seen_it(connected, counted, model, hook):
    model.script = in_turn(call("notify", message="We had {{f1}}.", channel="webhook"), Say("Ok."))
    for approve in (False, True):
        run = counted.send("Tell the team")
        assert connected.question(run)["consequences"][1].endswith("it reads: We had 6,224.")
        assert hook == []
        connected.answer(run, approve=approve)
        connected.ended(run)
    assert [posted["text"] for posted in hook] == ["We had 6,224."]
