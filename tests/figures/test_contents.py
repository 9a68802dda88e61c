import hashlib

READ, UNREAD = b"Amount: 1200", b"A secret of 77"


def test_only_content_that_the_conversation_names_opens_by_its_hash(server, chat):
    def opened(conversation, content):
        source = {"conversation": conversation.id, "sha256": hashlib.sha256(content).hexdigest()}
        download = server.http.get("/contents", params=source)
        preview = server.http.post("/previews", json={"source": source})
        assert preview.status_code == download.status_code
        return download.content if download.is_success else download.status_code

    chat.upload({"a.txt": READ})
    chat.tool("extract", files=["a.txt"], fields=[{"name": "amount", "type": "number"}])
    chat.upload({"a.txt": b"Replaced"})
    other = server.conversation().upload({"b.txt": UNREAD})

    assert opened(chat, READ) == READ
    assert opened(chat, b"Replaced") == b"Replaced"
    assert opened(chat, UNREAD) == opened(other, READ) == 404
    climbing = {"conversation": chat.id, "sha256": "../dabhand.db"}
    assert server.http.get("/contents", params=climbing).status_code == 422
