import socket
import unicodedata
from urllib.parse import quote

import pytest

from tests.harness.dabhand import TOKEN


@pytest.mark.parametrize(
    ("path", "reason"),
    [("a/%2E%2E/%2E%2E/b", "outside"), ("a%00b", "control character"), ("x" * 300, "too long")],
)
def test_a_bad_name_is_refused_with_the_reason(chat, path, reason):
    response = chat.server.http.put(f"{chat.path}/files/{path}", content=b"x")
    assert response.status_code == 422
    assert reason in response.json()["error"]
    assert chat.paths() == []


def test_a_file_cannot_take_a_folders_place(chat):
    chat.upload({"a/b.txt": b"1"})
    assert chat.server.http.put(f"{chat.path}/files/a", content=b"2").status_code == 409
    assert chat.paths() == ["a/b.txt"]


def test_a_name_has_one_spelling_and_downloads_intact(chat):
    name = 'été "1" <b>; 日本.html'
    chat.upload({unicodedata.normalize("NFD", name): b"<script>", "drive/own.txt": b""})
    assert chat.paths() == ["attached drive/own.txt", name]
    response = chat.server.http.get(f"{chat.path}/files/{quote(name)}")
    assert response.headers["content-type"] == "application/octet-stream"
    assert response.headers["content-disposition"].endswith(f"filename*=UTF-8''{quote(name)}")


def test_an_upload_past_the_limit_is_refused_before_it_is_sent(chat):
    port = int(chat.server.url.rpartition(":")[2])
    with socket.create_connection(("127.0.0.1", port), timeout=10) as connection:
        connection.sendall(
            f"PUT /api{chat.path}/files/big.pdf HTTP/1.1\r\nHost: x\r\nConnection: close\r\n"
            f"Authorization: Bearer {TOKEN}\r\nContent-Length: 100000001\r\n\r\n".encode()
        )
        reply = connection.makefile("rb").read().decode()
    assert reply.startswith("HTTP/1.1 413")
    assert "'big.pdf' is larger than 100 MB" in reply


def test_uploads_go_with_the_next_message_only(chat):
    chat.upload({"a.txt": b"a"}).ask("First")
    chat.upload({"b.txt": b"b"}).ask("Second")
    messages = chat.server.get(f"{chat.path}/messages")
    assert [message["attachments"] for message in messages] == [["a.txt"], [], ["b.txt"], []]

    chat.upload({"late.txt": b"c"})
    assert chat.server.post(f"{chat.path}/late-files") == ["late.txt"]
    chat.ask("Third")
    messages = chat.server.get(f"{chat.path}/messages")
    assert [message["attachments"] for message in messages[2::2]] == [["b.txt", "late.txt"], []]


@pytest.mark.parametrize(
    ("body", "status"),
    [
        ({"text": "  "}, 422),
        ({"text": "x" * 200_001}, 422),
        ({"text": "x" * 9_000_000}, 413),
        ({"text": "Hi", "time_zone": "../etc"}, 422),
        ({"text": "Hi", "parent": "none"}, 404),
    ],
)
def test_a_bad_message_is_refused_and_leaves_nothing(chat, body, status):
    response = chat.server.http.post(f"{chat.path}/messages", json=body)
    assert response.status_code == status
    assert chat.server.get(f"{chat.path}/messages") == []


def test_an_unknown_conversation_or_run_is_404(server):
    nobody = server.conversation("nobody")
    assert nobody.try_tool("run_python", code="1").status_code == 404
    assert server.http.post(f"{nobody.path}/messages", json={"text": "Hi"}).status_code == 404
    assert server.http.get("/runs/none/events").status_code == 404
