"""The Gemini API's streamGenerateContent."""

import json
import re
from dataclasses import replace

from tests.harness.wires.wire import Wire

SIGNATURE = "c2lnbmVkIGJ5IEdlbWluaQ=="
UNSIGNED = "skip_thought_signature_validator"
_STATUSES = {400: "INVALID_ARGUMENT", 404: "NOT_FOUND", 429: "RESOURCE_EXHAUSTED"}


class Google(Wire):
    name = "google"
    chat = r"/v1beta/models/([^/:]+):streamGenerateContent\?alt=sse"
    overflow = (
        400,
        "The input token count (1196265) exceeds the maximum number of tokens allowed (1048575).",
    )

    def key(self, headers):
        return headers.get("x-goog-api-key", "")

    def model(self, request):
        return re.fullmatch(self.chat, request.path)[1]

    def schemas(self, body):
        declared = (one for tool in body.get("tools", []) for one in tool["functionDeclarations"])
        # The API reads either spelling of a field.
        return {
            one["name"]: one.get("parametersJsonSchema") or one["parameters_json_schema"]
            for one in declared
        }

    def parts(self, body):
        for part in body.get("systemInstruction", {}).get("parts", []):
            yield "system", part["text"]
        for role, part in _parts(body):
            if "functionResponse" in part:
                told = part["functionResponse"]["response"]
                yield "tool", told["output"] if told.keys() == {"output"} else json.dumps(told)
            elif "inlineData" in part:
                yield "picture", part["inlineData"]["data"].replace("-", "+").replace("_", "/")
            else:
                yield {"model": "assistant"}.get(role, role), part.get("text", "")

    def objection(self, body):
        for content in body["contents"]:
            calls = [part for part in content["parts"] if "functionCall" in part]
            if calls and "thoughtSignature" not in calls[0]:
                return "Function call is missing a thought_signature in functionCall parts."
        signatures = {part.get("thoughtSignature") for _, part in _parts(body)}
        return "Corrupted thought signature." if signatures - {None, SIGNATURE, UNSIGNED} else None

    def refusal(self, refuse):
        if refuse.status == 401:
            refuse = replace(refuse, status=400, message="API key not valid. Pass a valid one.")
        status, headers, body = super().refusal(refuse)
        if not (refuse.retry_after or "").isdigit():
            return status, headers, body
        kind = "type.googleapis.com/google.rpc.RetryInfo"
        body["error"]["details"] = [{"@type": kind, "retryDelay": f"{refuse.retry_after}s"}]
        return status, {}, body

    def error(self, refuse):
        name = _STATUSES.get(refuse.status, "UNAVAILABLE")
        return {"error": {"code": refuse.status, "message": refuse.message, "status": name}}

    def stream(self, reply):
        def chunk(parts, usage=None, **more):
            candidate = {"content": {"role": "model", "parts": parts}, "index": 0, **more}
            usage = {"promptTokenCount": 100, "totalTokenCount": 100, **(usage or {})}
            whole = {"candidates": [candidate], "usageMetadata": usage}
            return _event({**whole, "modelVersion": "gemini-3-scripted"})

        yield from (chunk([{"text": piece}]) for piece in reply.pieces())
        if reply.ends == "error":
            yield _event({"error": {"code": 503, "message": "Busy.", "status": "UNAVAILABLE"}})
            return
        reason = {"length": "MAX_TOKENS", "declined": "SAFETY"}.get(reply.ends, "STOP")
        parts = [{"functionCall": {"name": name, "args": args}} for name, args in reply.calls]
        if any(isinstance(args, str) for _, args in reply.calls):
            parts, reason = [], "MALFORMED_FUNCTION_CALL"
        first, *rest = parts or [{"text": ""}]
        usage = {"candidatesTokenCount": 6, "thoughtsTokenCount": 4, "totalTokenCount": 110}
        usage["cachedContentTokenCount"] = reply.cached
        yield chunk([{**first, "thoughtSignature": SIGNATURE}, *rest], usage, finishReason=reason)


def _event(data):
    return f"data: {json.dumps(data)}\r\n\r\n"


def _parts(body):
    return ((content["role"], part) for content in body["contents"] for part in content["parts"])
