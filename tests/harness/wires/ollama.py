"""Ollama's /api/chat."""

import json

from tests.harness.wires.wire import Wire


class Ollama(Wire):
    name = "ollama"
    chat = r"/api/chat"
    content_type = "application/x-ndjson"
    overflow = (400, "the input length exceeds the context length")

    def parts(self, body):
        for message in body["messages"]:
            yield message["role"], message["content"]
            yield from (("picture", image) for image in message.get("images", []))

    def objection(self, body):
        for message in body["messages"]:
            given = [call["function"]["arguments"] for call in message.get("tool_calls", [])]
            if not isinstance(message["content"], str) or any(isinstance(a, str) for a in given):
                return "json: cannot unmarshal into Go struct field ChatRequest.messages"
        return None

    def error(self, refuse):
        return {"error": refuse.message}

    def stream(self, reply):
        def line(done=False, content="", calls=None, **more):
            said = {
                "role": "assistant",
                "content": content,
                **({"tool_calls": calls} if calls else {}),
            }
            whole = {"model": "scripted", "message": said, "done": done, **more}
            return json.dumps(whole) + "\n"

        for half in ("Let me ", "think.") * reply.thinks:
            thought = {"role": "assistant", "content": "", "thinking": half}
            yield json.dumps({"model": "scripted", "message": thought, "done": False}) + "\n"
        yield from (line(content=piece) for piece in reply.pieces())
        if reply.ends == "error" or any(isinstance(args, str) for _, args in reply.calls):
            fault = "error parsing tool call" if reply.calls else "the runner has stopped"
            yield json.dumps({"error": fault}) + "\n"
            return
        for name, arguments in reply.calls:
            yield line(calls=[{"function": {"name": name, "arguments": arguments}}])
        reason = "length" if reply.ends == "length" else "stop"
        yield line(True, done_reason=reason, prompt_eval_count=100, eval_count=10)
