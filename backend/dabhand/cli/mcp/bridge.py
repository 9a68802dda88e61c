"""An agent's requests, put to the home's server. Nothing here can answer a run's question."""

from pathlib import Path
from typing import Any
from urllib.parse import quote

from dabhand.cli.mcp.attachments import ARGUMENT, Attachments
from dabhand.cli.mcp.line import Line
from dabhand.cli.transfer import attach, download
from dabhand.errors import NotFound
from dabhand.runs.schemas import UNFINISHED
from dabhand.serving.general import GetRun, RunSkill
from dabhand.serving.schemas import ServedOutcome, ServedReply, ServedTool


class Bridge:
    """Its methods block."""

    def __init__(self, line: Line, attachments: Attachments, out: Path | None) -> None:
        self._line = line
        self._attachments = attachments
        self._out = out

    def tools(self) -> list[ServedTool]:
        with self._line.client() as client:
            tools = [ServedTool(**one) for one in client.get("/served/tools")]
        for tool in tools:
            if (tool.output_schema or tool.name == RunSkill.tool) and tool.name != GetRun.tool:
                tool.input_schema.setdefault("properties", {})[ARGUMENT] = self._attachments.schema
        return tools

    def call(self, tool: str, arguments: dict[str, Any]) -> ServedReply:
        if tool == GetRun.tool:
            return ServedReply(run=GetRun.accept(arguments).run)
        arguments = dict(arguments)
        files = self._attachments.gather(arguments.pop(ARGUMENT, None))
        with self._line.client() as client:
            conversation = client.new_conversation()
            attach(client, conversation, files)
            call = {"conversation": conversation.rpartition("/")[2], "tool": tool}
            return ServedReply(**client.post("/served/calls", **call, arguments=arguments))

    def outcome(self, run: str) -> ServedOutcome:
        if not run.isalnum():
            raise NotFound("That is not a run. Give the `run` of an earlier result.")
        with self._line.client() as client:
            outcome = ServedOutcome(**client.get(f"/served/runs/{quote(run)}"))
            if self._out and outcome.status not in UNFINISHED:
                for file, path in zip(outcome.files, download(client, run, self._out), strict=True):
                    file.path = path
        outcome.next = self._advice(outcome)
        return outcome

    def stop(self, run: str) -> None:
        with self._line.client() as client:
            client.post(f"/runs/{run}/stop")

    def file(self, uri: str) -> bytes:
        if not (id := uri.removeprefix("dabhand://files/")).isalnum():
            raise NotFound("That is not a file's address. Give the `uri` of a result's file.")
        with self._line.client() as client:
            return client.request("GET", f"/deliveries/{id}").content

    def _advice(self, outcome: ServedOutcome) -> str | None:
        page = f"at {self._line.page}/#/runs/{outcome.run}, or " if self._line.page else ""
        match outcome.status:
            case "queued" | "running":
                return (
                    "It is still running. Call get_run for the result, and do not start it again."
                )
            case "waiting":
                return (
                    f"It waits for a person, and you cannot answer for them. Tell the user to "
                    f"answer {page}in a terminal, where `dabhand runs waiting` says how. "
                    "Afterwards, call get_run."
                )
            case "review":
                return (
                    f"The result is incomplete, so give no total and work none out. Tell the user "
                    f"what needs review, which they can settle {page}with `dabhand review "
                    f"{outcome.run}`. Afterwards, make the same call again."
                )
        return None
