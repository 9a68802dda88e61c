"""Which model answers: in a conversation, for its subagents, and when that one fails."""

import asyncio
from functools import partial

from langchain_core.messages import HumanMessage

from dabhand.accounts.caller import Caller
from dabhand.accounts.preferences import Preferences
from dabhand.errors import BadInput, NotFound
from dabhand.models.connections import GONE, Connections
from dabhand.models.endpoint import Endpoint
from dabhand.models.failures import ModelFailure
from dabhand.models.model import Model, ToolSpec
from dabhand.models.picks import Picks
from dabhand.models.providers import wire_to
from dabhand.models.schemas import Connected, ModelState, Roles
from dabhand.models.wires.wire import Wire
from dabhand.runs.context import RunContext
from dabhand.secrets.service import Secrets
from dabhand.settings import Settings
from dabhand.storage.database import Database

_MOST_WIRES = 32
_TEST_SECONDS = 120
_TEST_TOOL = ToolSpec(
    "confirm",
    "Confirm that the connection works.",
    {"type": "object", "properties": {"word": {"type": "string"}}, "required": ["word"]},
)


class Models:
    def __init__(self, settings: Settings, database: Database, secrets: Secrets) -> None:
        self.connections = Connections(settings, Preferences(database), secrets)
        self._settings = settings
        self._picks = Picks(database)
        self._wires: dict[Endpoint, Wire] = {}
        self._opening = asyncio.Lock()

    async def for_run(self, run: RunContext) -> Model | None:
        return await self._model(run, is_subagent=False)

    async def for_subagents(self, run: RunContext) -> Model | None:
        return await self._model(run, is_subagent=True)

    async def for_caller(self, caller: Caller) -> Model | None:
        """Their usual one, for a question that belongs to no run."""
        if (id := await self.picked(caller, None)) is None:
            return None
        endpoint = (await self.connections.lineup(caller.workspace)).endpoints[id]
        return Model(await self._wire(endpoint), self._settings.model_timeout_seconds)

    async def endpoints(self, caller: Caller) -> list[Endpoint]:
        return list((await self.connections.lineup(caller.workspace)).endpoints.values())

    async def picked(self, caller: Caller, conversation: str | None) -> str | None:
        """The id of this conversation's model, or of the next one's."""
        lineup = await self.connections.lineup(caller.workspace)
        if len(lineup.endpoints) < 2:
            return lineup.first_of()
        return await self._picks.get(caller, lineup, conversation)

    async def pick(self, caller: Caller, conversation: str | None, id: str | None) -> None:
        lineup = await self.connections.lineup(caller.workspace)
        if id is None or id not in lineup.endpoints:
            raise NotFound(GONE)
        await self._picks.set(caller, lineup, conversation, id)

    async def state(self, caller: Caller) -> ModelState:
        state = partial(ModelState, from_settings=self.connections.are_fixed)
        try:
            lineup = await self.connections.lineup(caller.workspace)
        except BadInput as error:
            return state(models=[], roles=Roles(), decided=True, problem=str(error))
        models = {id: Connected.of(id, one) for id, one in lineup.endpoints.items()}
        usual = models.get(await self.picked(caller, None) or "")
        return state(
            models=list(models.values()),
            roles=Roles(subagent=lineup.subagent, fallback=lineup.fallback),
            decided=lineup.decided,
            **(usual.model_dump(exclude={"id", "context"}) if usual else {}),
        )

    async def test(self, endpoint: Endpoint) -> None:
        """Raise `ModelFailure` unless the model answers with a real tool call."""
        model = Model(await self._wire(endpoint), self._settings.model_timeout_seconds)
        request = HumanMessage("Call the tool `confirm` with the word 'ready'.")
        try:
            reply = await asyncio.wait_for(model.ask([request], [_TEST_TOOL]), _TEST_SECONDS)
        except TimeoutError:
            raise ModelFailure(
                f"{endpoint.name} gave no answer in {_TEST_SECONDS} s. Try again, or a smaller one."
            ) from None
        if not any(call["name"] == _TEST_TOOL.name for call in reply.tool_calls):
            raise ModelFailure(
                f"{endpoint.name} answered, but did not call a tool when asked to. "
                "Choose a model that supports tool calling."
            )

    async def _model(self, run: RunContext, is_subagent: bool) -> Model | None:
        if not run.use_model:
            return None
        lineup = await self.connections.lineup(run.caller.workspace)
        id = (is_subagent and lineup.subagent) or await self.picked(run.caller, run.conversation)
        if id is None:
            return None
        first, spare = lineup.endpoints[id], lineup.endpoints.get(lineup.fallback or "")
        fallback = None
        if spare and spare != first and self._may_read(spare):
            fallback = partial(self._wire, spare)
        return Model(await self._wire(first), self._settings.model_timeout_seconds, run, fallback)

    def _may_read(self, endpoint: Endpoint) -> bool:
        redact = self._settings.redact
        return redact != "always" and (redact != "cloud" or endpoint.is_local)

    async def _wire(self, endpoint: Endpoint) -> Wire:
        if not self._may_read(endpoint):
            raise ModelFailure(
                f"DABHAND_REDACT is '{self._settings.redact}', and this version cannot redact, so "
                "nothing was sent to the model. Unset it to send text as it is."
            )
        if endpoint not in self._wires:
            async with self._opening:
                if len(self._wires) > _MOST_WIRES:
                    self._wires.clear()
                if endpoint not in self._wires:
                    self._wires[endpoint] = await asyncio.to_thread(wire_to, endpoint)
        return self._wires[endpoint]
