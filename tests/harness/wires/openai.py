"""Chat Completions, as OpenAI and Azure OpenAI speak it."""

import json
import re

from tests.harness.wires.wire import Wire


class OpenAI(Wire):
    name = "openai"
    chat = r"/v1/chat/completions"
    overflow = (400, "This model's maximum context length is 8192 tokens. However, you sent 9000.")
    opening = ()

    def parts(self, body):
        for message in body["messages"]:
            content = message.get("content") or ""
            for block in [{"text": content}] if isinstance(content, str) else content:
                if "image_url" in block:
                    yield "picture", block["image_url"]["url"].partition(";base64,")[2]
                else:
                    yield message["role"], block["text"]

    def objection(self, body):
        waiting = set()
        for message in body["messages"]:
            if message.keys() - {"role", "content", "tool_calls", "tool_call_id"}:
                return f"Unknown parameter among {list(message)}."
            if message["role"] == "tool":
                waiting.remove(message["tool_call_id"])
            elif waiting:
                return "A message with 'tool_calls' must be followed by tool messages."
            waiting |= {call["id"] for call in message.get("tool_calls", [])}
            if not all(re.fullmatch(r".{1,40}", id) for id in waiting):
                return "Invalid 'id': string too long."
        return None

    def error(self, refuse):
        return {"error": {"type": "error", "message": refuse.message}}

    def stream(self, reply):
        def chunk(delta, finish=None, **more):
            choice = {"index": 0, "delta": delta, "finish_reason": finish}
            head = {"id": "scripted", "object": "chat.completion.chunk", "model": "scripted"}
            return _event({**head, "created": 0, "choices": [choice], **more})

        yield from self.opening
        yield chunk({"role": "assistant"})
        yield from (chunk({"content": piece}) for piece in reply.pieces())
        if reply.ends == "error":
            yield _event({"error": {"type": "server_error", "message": "The server had an error."}})
            return
        for index, (id, name, arguments) in enumerate(reply.written_calls()):
            function = {"name": name, "arguments": arguments[:5]}
            start = {"index": index, "id": id, "type": "function", "function": function}
            yield chunk({"tool_calls": [start]})
            yield chunk(
                {"tool_calls": [{"index": index, "function": {"arguments": arguments[5:]}}]}
            )
        usual = "tool_calls" if reply.calls else "stop"
        yield chunk({}, {"length": "length", "declined": "content_filter"}.get(reply.ends, usual))
        usage = {"prompt_tokens": 100, "completion_tokens": 10, "total_tokens": 110}
        usage["prompt_tokens_details"] = {"cached_tokens": reply.cached}
        yield chunk({}, choices=[], usage=usage)
        yield "data: [DONE]\n\n"


def _event(data):
    return f"data: {json.dumps(data)}\n\n"


class Azure(OpenAI):
    name = "azure"
    chat = r"/openai/(v1/chat/completions|deployments/[^/]+/chat/completions\?api-version=.+)"
    overflow = (400, "Input tokens exceed the configured limit of 272000 tokens.")
    opening = (_event({"id": "", "choices": [], "prompt_filter_results": [{"prompt_index": 0}]}),)

    def key(self, headers):
        return headers.get("api-key", "")
