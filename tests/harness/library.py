"""Importing skills over HTTP, as the page does."""

import base64
import io
import zipfile


def archive(files):
    """A zip. A text that begins with #! may be run."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as packed:
        for path, content in files.items():
            content = content if isinstance(content, bytes) else content.encode()
            member = zipfile.ZipInfo(path)
            member.external_attr = (0o100755 if content.startswith(b"#!") else 0o100644) << 16
            packed.writestr(member, content, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()


def offer(server, files, name="skills.zip"):
    content = files if isinstance(files, bytes) else archive(files)
    return server.ok("POST", "/library/imports", params={"name": name}, content=content)


def take(server, offered, approve=False, **each):
    """Every skill that is offered, each picked in the same way."""
    picks = [{"path": skill["path"], **each} for skill in offered["skills"]]
    return server.post(f"/library/imports/{offered['id']}", picks=picks, approve=approve)


def publish(server, name, grants=None):
    path = f"/library/skills/{name}"
    body = {"digest": server.get(path)["imported"]["digest"], "grants": grants or {}}
    return server.ok("PUT", f"{path}/approval", json=body)


def try_to_publish(server, key, **body):
    """Through its tests. Gives how that came out."""
    path = f"/library/skills/{key}"
    return server.post(f"{path}/publication", digest=server.get(path)["digest"], **body)


def publish_draft(server, key, **body):
    """Gives its page."""
    tried = try_to_publish(server, key, **body)
    assert tried["outcome"] == "published", tried
    return server.get(f"/library/skills/{key}")


def told(proof, part="results"):
    return {one["name"]: [one["outcome"], *one["reasons"]] for one in proof[part]}


def trial_chat(server, key, **body):
    return server.conversation(server.post(f"/library/skills/{key}/test-chats", **body)["id"])


def edits(files):
    def edit(content):
        if isinstance(content, bytes):
            return {"base64": base64.b64encode(content).decode()}
        return None if content is None else {"text": content}

    return {path: edit(content) for path, content in files.items()}


def save(server, key, files):
    """A new version, with only these files changed. None takes one out."""
    path = f"/library/skills/{key}"
    return server.post(f"{path}/versions", files=edits(files), base=server.get(path)["digest"])
