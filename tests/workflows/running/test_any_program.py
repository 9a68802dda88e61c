"""Seeded programs, whose writer is careless about which names are set."""

import random
from collections import Counter
from itertools import count

from tests.harness.workflows import add_workflow

PROGRAMS = 90
KINDS = ("set", "step", "early", "fallback", "call", "if", "for", "parallel")


class Writer:
    """It knows which names it has written, and now and then forgets where."""

    def __init__(self, seed):
        self.random, self.numbers = random.Random(seed), count()
        self.ever, self.kinds = ["flag"], Counter()

    def program(self):
        known = ["flag"]
        body = self.block(known, 3, self.random.randint(2, 4))
        return f"input: flag (boolean)\n{body}\nreply: {self.text(known)}"

    def name(self, known):
        return self.random.choice(self.ever if self.random.random() < 0.14 else known[-4:])

    def text(self, known):
        return f'f"{{{self.name(known)}}} {{{self.name(known)}}}."'

    def new(self, known):
        self.ever.append(name := f"v{next(self.numbers)}")
        known.append(name)
        return name

    def block(self, known, depth, length=None):
        length = length or self.random.randint(1, 2)
        return "\n".join(self.statement(known, depth) for _ in range(length))

    def statement(self, known, depth):
        kind = self.random.choice([*KINDS, *KINDS[5:]] if depth else KINDS[:5])
        self.kinds[kind] += 1
        if kind in KINDS[5:]:
            return getattr(self, f"{kind}_block")(known, depth - 1)
        text = self.text(known)
        if kind == "set":
            return f'set {self.new(known)} = {text} == ""'
        use = {
            "step": "tool: list_files",
            "early": "tool: read_skill_file args: { skill: this_skill, path: "
            f"{text} }} fallback: {{ value: null }}",
            "fallback": f'tool: read_file args: {{ path: "x" }} '
            f'fallback: {{ value: {{ text: {text} == "" }} }}',
            "call": f"skill: inner args: {{ text: {text} }}",
        }[kind]
        return f"step s{next(self.numbers)} {{ {use} output: {self.new(known)} }}"

    def if_block(self, known, depth):
        condition = self.random.choice(["flag", "not flag", f'{self.text(known)} != ""'])
        blocks = [self.block([*known], depth) for _ in range(self.random.randint(1, 3))]
        if self.random.random() < 0.6:
            shared = self.new(known)
            blocks = [f"{block}\nset {shared} = 1" for block in blocks]
        *cases, last = (f"{{ {block} }}" for block in blocks)
        if not cases:
            return f"if {condition} {last}"
        return f"if {condition} {' else if flag '.join(cases)} else {last}"

    def for_block(self, known, depth):
        inside = [*known]
        item, items = self.new(inside), self.random.choice(["[]", "[1]", "[1, 2]"])
        body = self.block(inside, depth)
        known += inside[len(known) + 1 :]
        return f"for {item} in {items} max 2 {self.random.choice(['', 'parallel'])} {{ {body} }}"

    def parallel_block(self, known, depth):
        scopes = [[*known], [*known]]
        branches = [f"branch {{ {self.block(scope, depth)} }}" for scope in scopes]
        known += [name for scope in scopes for name in scope[len(known) :]]
        return f"parallel {{ {' '.join(branches)} }}"


def test_a_workflow_that_compiles_meets_no_undefined_name(server):
    add_workflow(server, 'input: text (string) output: n (boolean) set n = text == ""', "inner")
    ran, refused = [], 0
    for seed in range(PROGRAMS):
        body = (writer := Writer(seed)).program()
        if errors := server.post("/workflows/check", source=f"skill flow {{ {body} }}")["errors"]:
            assert all("'v" in error["message"] for error in errors), (body, errors)
            refused += 1
            continue
        add_workflow(server, body)
        run = server.conversation().run("flow", flag=bool(seed % 2))
        assert (run["status"], run["error"]) == ("done", None), body
        ran.append(writer.kinds)
    assert min(len(ran), refused) > PROGRAMS / 5
    assert all(sum(ran, Counter())[kind] > 10 for kind in KINDS)
