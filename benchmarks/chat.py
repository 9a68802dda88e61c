"""What a chat costs over a bare `create_agent`, with a model that answers at once.

Dabhand is timed as the page meets it, from posting a message to reading the first token from the
event stream, with its whole prompt and all its tools. It exits with 1 if a target is missed.
"""

import argparse
import json
import sys
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from statistics import median
from typing import Any

from bare_agent import FirstToken, bare_agent
from instant_model import instant_model, words
from served import Served, served

TARGET = 3
STEPS = 10
AT_ONCE, WORDS = 50, 200


def events(ours: Served, conversation: str, text: str) -> Iterator[dict[str, Any]]:
    run = ours.http.post(f"/conversations/{conversation}/messages", json={"text": text}).json()
    with ours.http.stream("GET", f"/runs/{run['run']}/events") as stream:
        event: dict[str, Any] = {}
        for field, _, value in (line.partition(":") for line in stream.iter_lines()):
            if field == "data":
                event |= json.loads(value)
            elif field == "id":
                event["number"] = int(value)
            elif event:
                yield event
                event = {}


def first_token(ours: Served, text: str) -> float:
    conversation, start = ours.conversation(), time.perf_counter()
    seen = events(ours, conversation, text)
    times = [time.perf_counter() for event in seen if event["type"] == "TEXT_MESSAGE_CONTENT"]
    return 1000 * (times[0] - start)


def compare(ways: list[FirstToken], rounds: int) -> dict[str, list[float]]:
    """Each way in turn, so that both meet the same load."""
    times: dict[int, list[list[float]]] = {steps: [[] for _ in ways] for steps in (0, STEPS)}
    for _ in range(rounds):
        for steps, by_way in times.items():
            for way, its_times in zip(ways, by_way, strict=True):
                time.sleep(0.05)
                its_times.append(way(f"{steps} 5"))
    direct, stepped = ([median(one) for one in by_way] for by_way in times.values())
    per_step = [(after - first) / STEPS for first, after in zip(direct, stepped, strict=True)]
    return {"first token": direct, "tool step": per_step}


def is_whole(ours: Served, conversation: str) -> bool:
    seen = list(events(ours, conversation, f"2 {WORDS}"))
    kinds = [event["type"] for event in seen]
    text = "".join(event["delta"] for event in seen if event["type"] == "TEXT_MESSAGE_CONTENT")
    return (
        [event["number"] for event in seen] == list(range(1, len(seen) + 1))
        and (kinds[0], kinds[-1]) == ("RUN_STARTED", "RUN_FINISHED")
        and kinds.count("TOOL_CALL_RESULT") == 2
        and text == "".join(words(WORDS))
    )


def resident_mb(pid: int) -> float:
    """The server's own. Each warm sandbox has more."""
    status = Path(f"/proc/{pid}/status").read_text()
    return int(status.partition("VmRSS:")[2].split()[0]) / 1024


def against_bare(ours: Served, model_url: str, rounds: int) -> list[str]:
    """What misses its target. That is set against the same tools, which cost time to declare."""
    tools = ours.http.get("/tools").json()
    only_one = [tool for tool in tools if tool["name"] == "list_files"]
    with bare_agent(model_url, tools) as same, bare_agent(model_url, only_one) as least:
        ways: list[FirstToken] = [partial(first_token, ours), same, least]
        compare(ways, 1)
        costs = compare(ways, rounds)
    print(f"\n{'':12}{'Dabhand':>10}{f'bare, {len(tools)} tools':>20}{'bare, one tool':>20}")
    for name, (own, *theirs) in costs.items():
        others = "".join(f"{one:10.1f} ms ({own / one:.1f}x)" for one in theirs)
        print(f"{name:12}{own:7.1f} ms{others}")
    return [name for name, (own, alike, _) in costs.items() if own / alike > TARGET]


def whole_streams(ours: Served) -> int:
    conversations = [ours.conversation() for _ in range(AT_ONCE)]
    start = time.perf_counter()
    with ThreadPoolExecutor(AT_ONCE) as threads:
        whole = sum(threads.map(partial(is_whole, ours), conversations))
    print(f"\n{whole} of {AT_ONCE} streams whole, in {time.perf_counter() - start:.1f} s")
    return whole


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=30)
    rounds = parser.parse_args().rounds
    with instant_model() as url:
        start = time.perf_counter()
        with served(model="openai:instant", model_url=url) as ours:
            ours.http.get("/health").raise_for_status()
            print(f"start-up: {time.perf_counter() - start:.1f} s")
            ours.wait_until_warm()
            print(f"idle: {resident_mb(ours.pid):.0f} MB")
            print(f"the first message after that: {first_token(ours, '0 5'):.0f} ms")
            missed = against_bare(ours, url, rounds)
            missed += ["whole streams"] * (whole_streams(ours) < AT_ONCE)
            print(f"idle after all that: {resident_mb(ours.pid):.0f} MB")
    sys.exit(f"Missed the target on {', '.join(missed)}." if missed else 0)


if __name__ == "__main__":
    main()
