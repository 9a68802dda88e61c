"""Anthropic's Messages API."""

import json
import re

from tests.harness.wires.wire import Wire

SIGNATURE = "c2lnbmVkIGJ5IEFudGhyb3BpYw=="


class Anthropic(Wire):
    name = "anthropic"
    chat = r"/v1/messages"
    overflow = (400, "prompt is too long: 213462 tokens > 200000 maximum")

    def key(self, headers):
        return headers.get("x-api-key") or super().key(headers)

    def schemas(self, body):
        return {tool["name"]: tool["input_schema"] for tool in body.get("tools", [])}

    def parts(self, body):
        for role, block in _blocks(body):
            if block["type"] == "tool_result":
                yield "tool", "".join(part["text"] for part in _listed(block["content"]))
            elif block["type"] == "image":
                yield "picture", block["source"]["data"]
            else:
                yield role, block.get("text", "")

    def objection(self, body):
        if json.dumps(body).count('"cache_control"') > 4:
            return "A maximum of 4 blocks with cache_control may be provided."
        for _, block in _blocks(body):
            if block["type"] == "text" and (not block["text"].strip() or "extras" in block):
                return "text content blocks must be non-empty, and take no extra inputs"
            if block["type"] == "tool_use" and not re.fullmatch(r"[\w-]+", block["id"]):
                return "tool_use.id: String should match pattern '^[a-zA-Z0-9_-]+$'"
            if block["type"] == "thinking" and block.get("signature") != SIGNATURE:
                return "Invalid `signature` in `thinking` block"
        return None

    def error(self, refuse):
        kind = {429: "rate_limit_error", 400: "invalid_request_error"}.get(refuse.status, "error")
        return {"type": "error", "error": {"type": kind, "message": refuse.message}}

    def stream(self, reply):
        usage = {"input_tokens": 100 - reply.cached, "output_tokens": 10}
        usage["cache_read_input_tokens"] = reply.cached
        message = {"id": "msg_1", "type": "message", "role": "assistant", "model": "scripted"}
        yield _event("message_start", message={**message, "content": [], "usage": usage})
        yield _event("ping")
        for index, (start, deltas) in enumerate(_content(reply)):
            yield _event("content_block_start", index=index, content_block=start)
            yield from (_event("content_block_delta", index=index, delta=one) for one in deltas)
            yield _event("content_block_stop", index=index)
        if reply.ends == "error":
            yield _event("error", error={"type": "overloaded_error", "message": "Overloaded"})
            return
        usual = "tool_use" if reply.calls else "end_turn"
        reason = {"length": "max_tokens", "declined": "refusal"}.get(reply.ends, usual)
        stop = {"stop_reason": reason, "stop_sequence": None}
        yield _event("message_delta", delta=stop, usage=usage)
        yield _event("message_stop")


def _content(reply):
    if reply.thinks:
        thought = {"type": "thinking_delta", "thinking": "Let me see."}
        signed = {"type": "signature_delta", "signature": SIGNATURE}
        yield {"type": "thinking", "thinking": "", "signature": ""}, [thought, signed]
    if reply.text:
        deltas = ({"type": "text_delta", "text": piece} for piece in reply.pieces())
        yield {"type": "text", "text": ""}, deltas
    for id, name, arguments in reply.written_calls():
        halves = (arguments[:5], arguments[5:])
        deltas = [{"type": "input_json_delta", "partial_json": half} for half in halves]
        yield {"type": "tool_use", "id": id, "name": name, "input": {}}, deltas


def _event(type, **data):
    return f"event: {type}\ndata: {json.dumps({'type': type, **data})}\n\n"


def _listed(content):
    return [{"type": "text", "text": content}] if isinstance(content, str) else content


def _blocks(body):
    return ((one["role"], block) for one in body["messages"] for block in _listed(one["content"]))
