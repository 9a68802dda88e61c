"""The tool `ask_user`."""

from pydantic import Field

from dabhand.accounts.caller import Grant
from dabhand.runs.questions import Question
from dabhand.tools.call import Call
from dabhand.tools.tool import Arguments, Result, Tool
from dabhand.wording import shortened


class Asking(Arguments):
    question: str = Field(min_length=1, max_length=2000)
    choices: list[str] = Field(default_factory=list, max_length=12)
    """Likely answers, shown as buttons. The user may also type their own."""


class Answered(Result):
    answer: str

    def for_model(self) -> str:
        return f"The user answered: {self.answer}"


class AskUser(Tool[Asking, Answered]):
    """Ask the user one question in the middle of a task, and wait for the answer.

    Use it when you cannot go on without a choice or a fact that only they have.
    """

    name = "ask_user"
    grant = Grant.USE_SKILLS
    arguments = Asking
    result = Answered

    async def run(self, call: Call, arguments: Asking) -> Answered:
        choices = list(dict.fromkeys(filter(None, map(str.strip, arguments.choices))))
        question = Question(kind="question", call=call.id, text=arguments.question, choices=choices)
        return Answered(answer=(await call.ask(question)).text.strip())

    def doing(self, arguments: Asking) -> str:
        return f"Asked “{shortened(arguments.question, 200)}”"

    def done(self, arguments: Asking, result: Answered) -> str:
        return f"{self.doing(arguments)} You answered “{shortened(result.answer, 200)}”"
