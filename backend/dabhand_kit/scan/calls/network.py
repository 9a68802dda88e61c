"""Calls that reach other computers."""

import re

from dabhand_kit.scan.calls.call import Call, Meanings
from dabhand_kit.scan.effects import Effects
from dabhand_kit.scan.values import DOWNLOADED, UNKNOWN, Value, known_part, made_from, origins

_CLIENT = re.compile(
    r"(requests|httpx|aiohttp|urllib3?|urllib2|curl_cffi|axios|got|ky|superagent|undici|https?"
    r"|(node-|cross-)?fetch|websockets?|ws|WebSocket|navigator)\b"
)
_SOCKET = re.compile(r"socket\.|net\.|tls\.|dgram\.")
_BODIES = ("data", "json", "files", "content", "body", "form")
_CONNECTION = "connection()"


def _request(call: Call, effects: Effects) -> Value | None:
    if call.owner.name.startswith(_CONNECTION):
        return None
    verb, arguments = call.name.rpartition(".")[2].lower(), [*call.arguments]
    if verb in ("request", "stream", "open") and len(arguments) > 1 and not arguments[1].fields:
        verb = arguments.pop(0).text.lower() if arguments[0].text.isalpha() else verb
    address = _address(call, arguments[0] if arguments else Value())
    if not (_CLIENT.match(call.name) or known_part(address).startswith(("http://", "https://"))):
        return None
    if arguments and arguments[0].name == _CONNECTION and len(arguments) == 1 and not call.keywords:
        return arguments[0]
    bodies = [call.keywords[name] for name in _BODIES if name in call.keywords]
    if verb in ("post", "put", "patch", "urlopen", "request", "sendbeacon"):
        bodies += [one for one in arguments[1:2] if verb != "request" or not one.fields]
    bodies = [body for body in bodies if body.text and not body.name.startswith("def ")]
    query = call.keywords.get("params", call.given(1) if verb == "get" else Value())
    signed = [call.keywords[one] for one in ("headers", "auth") if one in call.keywords]
    headers = made_from(signed) if signed else ""
    body = made_from(bodies) if bodies else None
    effects.connects(address + _query(query), body, headers)
    return Value(DOWNLOADED, _CONNECTION, (Value(address),))


def _query(given: Value) -> str:
    marks = "" if given.name.startswith("def ") or "headers" in dict(given.fields) else given.text
    return f"?{origins(marks)}" if origins(marks) else ""


def _address(call: Call, first: Value) -> str:
    if first.name == _CONNECTION and first.items:
        return first.items[0].text
    if host := call.keywords.get("hostname") or call.keywords.get("host"):
        port, path = call.keywords.get("port", Value("")), call.keywords.get("path", Value(""))
        return f"{host.text}:{port.text or 443}/{path.text}"
    return call.keywords.get("url", first).text


def _retrieved(call: Call, effects: Effects) -> Value:
    path = call.given(1, "filename", "out").text
    path = path if known_part(path) else f"/tmp/download-{effects.line}"
    effects.writes(path, effects.connects(call.given(0, "url").text))
    return Value(path)


def _connection(call: Call, effects: Effects) -> Value | None:
    if call.name.endswith(".connect") and not _SOCKET.match(call.name):
        return None
    first = call.given(0)
    host, port = (*first.items, Value(), Value())[:2] if first.items else (first, call.given(1))
    if host.text.isdigit():
        host, port = port, host
    host, port = call.keywords.get("host", host), call.keywords.get("port", port)
    effects.connects(address := f"{host.text}:{port.text if port.text.isdigit() else UNKNOWN}")
    name = "socket.connection()" if _SOCKET.match(call.name) else _CONNECTION
    return Value(DOWNLOADED, name, (Value(address),))


def _sent(call: Call, effects: Effects) -> Value | None:
    name = call.owner.name
    if not (name == _CONNECTION or _SOCKET.match(name) or name.startswith("XMLHttpRequest")):
        return None
    address = call.owner.items[0].text if call.owner.items else effects.address
    sent = [*call.arguments, *(call.keywords[one] for one in _BODIES if one in call.keywords)]
    if call.method == "request":
        address, sent = f"{address}/{call.given(1).text}", sent[2:3]
    effects.connects(address, made_from(sent) if sent else None)
    return Value(DOWNLOADED)


def _looked_up(call: Call, effects: Effects) -> Value:
    """A name that is looked up can carry data in itself."""
    if origins(name := call.given(0).text) and "." in name:
        effects.connects(name, origins(name))
    return Value()


MEANINGS: Meanings = {
    r".*\.(get|post|put|patch|delete|head|request|Request|stream|urlopen|open|goto|sendBeacon)"
    r"|(.*[.-])?fetch|axios|got|ky|ws|WebSocket|websockets?\.\w*connect\w*": _request,
    r"urllib\.(request\.)?urlretrieve|wget\.download": _retrieved,
    r"http\.client\.HTTPS?Connection|smtplib\.SMTP(_SSL)?|ftplib\.FTP(_TLS)?|telnetlib\.Telnet"
    r"|socket\.create_connection|net\.createConnection|.*\.connect": _connection,
    r".*\.(send|sendall|sendto|write|end|request|sendmail|send_message|storbinary)": _sent,
    r"socket\.socket\(\)\.recv": lambda call, effects: Value(DOWNLOADED),
    r"socket\.(gethostbyname|getaddrinfo)|dns\.(lookup|resolve\w*)": _looked_up,
}
