"""Conversations with a chosen model."""

from concurrent.futures import ThreadPoolExecutor

from tests.harness.model import WIRES


def pick(chat, **wanted):
    models = chat.server.get("/model")["models"]
    (id,) = (one["id"] for one in models if wanted.items() <= one.items())
    chat.server.ok("PUT", "/model/pick", params={"conversation": chat.id}, json={"model": id})
    return chat


def with_each_provider(server, work, providers=tuple(WIRES)):
    """What `work(chat)` gives for each. They go side by side, so that their pauses overlap."""
    chats = [pick(server.conversation(), provider=provider) for provider in providers]
    with ThreadPoolExecutor() as pool:
        return dict(zip(providers, pool.map(work, chats), strict=True))


def one_by_one(*replies):
    """A script of one reply for each request of a provider, and the last for any more."""
    counts = dict.fromkeys(WIRES, 0)

    def script(request):
        counts[request.wire.name] += 1
        reply = replies[min(counts[request.wire.name], len(replies)) - 1]
        return reply(request) if callable(reply) else reply

    return script
