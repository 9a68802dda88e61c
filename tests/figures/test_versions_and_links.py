from urllib.parse import quote

from tests.harness.model import Say, call, in_turn
from tests.harness.samples import word_text


def hand_over(chat, model, *files):
    """In one run, write and hand over each path and text. Gives the run."""
    steps = []
    for path, text in files:
        write = f"mkdir -p north south; printf {text} > {path}"
        steps += [call("run_shell", command=write), call("hand_over", path=path)]
    model.script = in_turn(*steps, Say("Done."))
    return chat.ask("Again")["id"]


def follow(chat, link, **more):
    """The bytes that a link in a reply downloads, or None if it stays words."""
    if not (found := chat.server.get(f"{chat.path}/linked", link=link, **more)):
        return None
    match found["source"]:
        case {"delivery": id}:
            return chat.server.http.get(f"/deliveries/{id}").content
        case {"drive": path}:
            return chat.server.http.get(f"/drive/files/{quote(path)}").content
        case {"path": path}:
            return chat.file(path)


def test_a_version_is_a_change_that_a_run_ended_with(agent, model):
    chat = agent.conversation()
    first = hand_over(chat, model, ("a.txt", "draft"), ("a.txt", "one"))
    hand_over(chat, model, ("a.txt", "one"), ("north/b.txt", "n"), ("south/b.txt", "s"))
    hand_over(chat, model, ("north/a.txt", "two"))
    hand_over(chat, model, ("a.txt", "three"))

    files = agent.get(f"{chat.path}/versions")
    texts = [[agent.http.get(f"/deliveries/{v['id']}").text for v in file] for file in files]
    assert texts == [["one", "two", "three"], ["n"], ["s"]]
    assert len(files[0][0]["deliveries"]) == 3
    assert follow(chat, "a.txt", run=first) == b"one"
    assert follow(chat, "a.txt") == b"three"
    assert follow(chat, "b.txt") is None


def test_a_link_finds_its_file_however_it_is_written_but_never_gives_raw_references(chat):
    chat.upload({"out/Été 100%.txt": b"Amount: 1200", "a%20b.txt": b"literal"})
    chat.server.ok("PUT", "/drive/files/linked/rota.txt", content=b"rota")
    for folder in ("", "./", "sandbox:/", "sandbox:/mnt/data/", "/conversation/", "file:///tmp/"):
        for name in ("out/Été 100%.txt", quote("out/Été 100%.txt"), "e\u0301té 100%25.TXT#top"):
            assert follow(chat, folder + name) == b"Amount: 1200", folder + name
    assert follow(chat, "a%20b.txt") == b"literal"
    for link in ("drive/linked/rota.txt", "sandbox:/conversation/drive/linked/rota.txt"):
        assert follow(chat, link) == b"rota"
    for link in ("", "/", "out", "../../etc/passwd", "file:///etc/passwd", "%00", "other.txt"):
        assert follow(chat, link) is None

    chat.tool("extract", files=["out"], fields=[{"name": "amount", "type": "number"}])
    chat.python(
        "import docx; d = docx.Document(); p = d.add_paragraph('Paid {{f'); p.add_run('1}}')\n"
        "d.save('memo.docx'); open('memo.md', 'w').write('{{f1}}')"
    )
    assert follow(chat, "memo.docx") is None
    assert follow(chat, "memo.md") is None
    chat.tool("hand_over", path="memo.docx")
    assert "Paid 1,200" in word_text(follow(chat, "sandbox:/mnt/data/memo.docx"))
