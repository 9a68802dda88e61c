"""An approval step is a call of this tool, so that it is in the run's log like any other."""

from dabhand.accounts.caller import Grant
from dabhand.tools.call import Call
from dabhand.tools.tool import Arguments, Result, Tool
from dabhand.wording import shortened


class ToApprove(Arguments):
    message: str


class Approved(Result):
    approved: bool = True


class AskApproval(Tool[ToApprove, Approved]):
    """Wait until a person approves what the message says."""

    name = "ask_approval"
    grant = Grant.USE_SKILLS
    arguments = ToApprove
    result = Approved
    is_hidden = True

    async def run(self, call: Call, arguments: ToApprove) -> Approved:
        await call.require_approval(arguments.message, ())
        return Approved()

    def doing(self, arguments: ToApprove) -> str:
        return f"Asked for approval: {shortened(arguments.message, 200)}"

    def done(self, arguments: ToApprove, result: Approved) -> str:
        return self.doing(arguments)
