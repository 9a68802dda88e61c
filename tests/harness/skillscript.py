"""Workflows for the compiler's tests."""

import random

from dabhand.workflows.language import syntax

EVERYTHING = """\
skill everything {
  input: topic (string) = "rates" offer ["rates", "fees"] ask "About what?"
  input: most (integer, optional)
  output: greeting (string) from greeted.greeting
  output: paths (list)
  reply: [verdict, f"{{sic}} {topic}"]

  parallel {
    step greet {
      skill: hello-world
      args: { name: topic }
      output: greeted
    }
    branch {
      step look {
        tool: search_documents
        args: { query: topic, limit: 3 }
        timeout: 30s
        retry: { max_attempts: 3, backoff: exponential, delay: 0.5s }
        fallback: { value: [] }
        output: hits
      }
      for hit in hits max 3 parallel {
        set paths = hit.path
      }
    }
  }
  if most != null and not (topic in ["fees", "fines"]) {
    approval ok {
      message: f"Go on with {topic}?"
      output: verdict
    }
  } else if paths == [] {
    set verdict = false
  } else {
    set verdict = true
  }
}
"""

_KEYWORDS = "step if else for in max not and or set parallel branch output input reply f from ask"
_NAMES = ["a", "b_2", "SKILL_DIR", *_KEYWORDS.split()]
_PIECES = [*'{}$"\\\n\r\t\0#/ a“\u2028😀', "${SKILL_DIR}", "{a}", "long " * 20]


class Scribbler(random.Random):
    """Makes any workflow that can be written. Its names are keywords, and few would compile."""

    def workflow(self):
        inputs = self.some(
            lambda: syntax.Input(
                self.name(), "list", True, self.value(), self.maybe(self.text), self.some(self.text)
            )
        )
        names = dict.fromkeys(self.some(self.name))
        outputs = tuple(syntax.Output(name, "list", self.reference()) for name in names)
        return syntax.Workflow(self.name(), inputs, outputs, self.block(3), self.value())

    def block(self, depth):
        return self.some(lambda: self.statement(depth - 1)) if depth else ()

    def statement(self, depth):
        def case():
            return syntax.Case(self.one(self.value, lambda: True), self.block(depth))

        def branch():
            return self.one(lambda: syntax.Branch(self.block(depth)), self.step)

        return self.one(
            self.step,
            lambda: syntax.Set(self.name(), self.value()),
            lambda: syntax.Approval(self.name(), self.value(), self.maybe(self.name)),
            lambda: syntax.Loop(
                self.name(), self.value(), 5, self.block(depth), self.random() < 0.5
            ),
            lambda: syntax.If(self.some(case, 1)),
            lambda: syntax.Parallel(self.some(branch)),
        )

    def step(self):
        return syntax.Step(
            self.name(),
            self.use(),
            self.maybe(self.name),
            self.maybe(self.seconds),
            self.maybe(lambda: syntax.Retry(self.randint(1, 10), "linear", self.seconds())),
            self.maybe(self.use, lambda: syntax.Value(self.value())),
        )

    def use(self):
        name = self.choice([self.name(), "a-b", "bundled:docx", "2026-report"])
        return syntax.Use(self.choice(["tool", "skill"]), name, self.record(2))

    def value(self, depth=3):
        def inner():
            return self.value(depth - 1)

        if not depth or self.random() < 0.5:
            return self.one(self.reference, self.template, self.text, self.constant)
        return self.one(
            lambda: list(self.some(inner)),
            lambda: self.record(depth - 1),
            lambda: syntax.Not(inner()),
            lambda: syntax.Logic(self.choice(["and", "or"]), self.some(inner, 2)),
            lambda: syntax.Comparison(self.choice(["==", "<=", "in", "not in"]), inner(), inner()),
        )

    def record(self, depth):
        return dict(self.some(lambda: (self.one(self.name, self.text), self.value(depth))))

    def template(self):
        pairs = self.some(lambda: (self.reference(), self.text()))
        return syntax.Template(tuple(filter(None, sum(pairs, (self.text(),)))))

    def constant(self):
        fraction = self.random() * 10.0 ** self.randint(-30, 30)
        return self.choice([None, True, False, fraction, self.randint(-(10**30), 10**30)])

    def reference(self):
        return syntax.Reference(self.name(), self.one(tuple, lambda: self.some(self.name)))

    def seconds(self):
        return self.choice([self.randint(1, 86_400_000) / 1000, 60 * self.randint(1, 1440)])

    def text(self):
        return "".join(self.some(lambda: self.choice(_PIECES)))

    def name(self):
        return self.choice(_NAMES)

    def one(self, *makers):
        return self.choice(makers)()

    def maybe(self, *makers):
        return self.one(lambda: None, *makers)

    def some(self, make, least=0):
        return tuple(make() for _ in range(self.randint(least, 3)))
