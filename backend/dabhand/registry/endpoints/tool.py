"""One endpoint, as the gate sees it."""

import asyncio
from contextlib import suppress
from typing import Any

import httpx2

from dabhand.errors import BadInput, DabhandError
from dabhand.mcp_servers.entry import Definition
from dabhand.mcp_servers.values import REFERENCE, values_of
from dabhand.registry.endpoints.endpoint import Endpoint
from dabhand.registry.endpoints.exchange import exchange
from dabhand.registry.endpoints.filling import filled
from dabhand.registry.plain_json import parsed
from dabhand.registry.tool import AddedTool, Value
from dabhand.sandbox.addresses import Addresses
from dabhand.secrets.mask import Mask
from dabhand.secrets.named import NamedSecrets
from dabhand.secrets.service import Secrets
from dabhand.skills.arguments import Argument, completed, schema_of
from dabhand.tools.call import Call
from dabhand.tools.schema_tool import Given
from dabhand.tools.tool import Origin
from dabhand.web.charsets import text_of
from dabhand.web.requests import Reply
from dabhand.wording import shortened


class EndpointTool(AddedTool):
    needs_granting = True

    def __init__(
        self,
        origin: str,
        definition: Definition,
        endpoint: Endpoint,
        secrets: Secrets,
        addresses: Addresses,
    ) -> None:
        super().__init__(definition.name, endpoint.description, schema_of(endpoint.arguments))
        self.origin = Origin(kind="http", name=origin)
        self.result_schema = _schema_of(endpoint.result)
        self.is_independent = endpoint.method == "GET"
        self.secrets = sorted({*REFERENCE.findall(str(endpoint.headers))})
        url = httpx2.URL(definition.entry.url or "")
        self._host = host = url.netloc.decode()
        reach = f"network:https:{host}" if url.scheme == "https" else f"network:{host}"
        self.permissions = [reach, *(f"secret:{name}" for name in self.secrets)]
        acts = "" if endpoint.method == "GET" else ", which acts on them"
        self.may = [f"Send its arguments to {host}{acts}"]
        self.may += (f"Use the secret {name}" for name in self.secrets)
        self._definition = definition
        self._endpoint = endpoint
        self._secrets = secrets
        self._addresses = None if definition.by_admin else addresses

    async def run(self, call: Call, arguments: Given) -> Value:
        endpoint, workspace = self._endpoint, call.run.caller.workspace
        try:
            url, body = filled(endpoint, completed(endpoint.arguments, arguments.model_dump()))
        except ValueError as error:
            raise BadInput(f"Wrong arguments for {self.name}. {error}.") from None
        headers = await values_of(self._definition, workspace, NamedSecrets(self._secrets))
        if headers.problem:
            raise DabhandError(f"{self.name} cannot be used. {headers.problem}")
        self._secrets.watch(*headers.secrets)
        if endpoint.method != "GET":
            await call.going_outside()
        try:
            async with asyncio.timeout(endpoint.timeout):
                reply = await exchange(endpoint.method, url, headers.filled, body, self._addresses)
        except TimeoutError:
            raise DabhandError(f"{self._host} gave no answer in {endpoint.timeout:g} s.") from None
        return self._checked(self._value_in(reply, Mask(headers.secrets)))

    def _value_in(self, reply: Reply, mask: Mask) -> Any:
        text = text_of(reply)
        if problem := reply.problem:
            said = "" if reply.content_type == "text/html" else mask.text(text or "")
            raise DabhandError(f"{problem} {shortened(' '.join(said.split()), 500)}".strip())
        if text is None:
            raise self._unfit("it is neither JSON nor text")
        declared, is_json = self._endpoint.result, reply.content_type.endswith("json")
        if declared == "string":
            with suppress(ValueError):
                text = value if is_json and isinstance(value := parsed(text), str) else text
        elif not text.strip():
            return None
        elif declared or is_json:
            try:
                return mask.data(parsed(text))
            except ValueError:
                raise self._unfit(f"{self._host} did not answer with JSON") from None
        return mask.text(text)


def _schema_of(result: str | dict[str, Argument] | None) -> dict[str, Any]:
    """A host may send more fields than are named, and null for an optional one."""
    if not isinstance(result, dict):
        return {"type": "array" if result == "list" else result} if result else {}
    schema = schema_of(result)
    for name, field in result.items():
        if "items" not in field.model_fields_set:
            schema["properties"][name].pop("items", None)
        if name not in schema["required"]:
            schema["properties"][name] = {"anyOf": [schema["properties"][name], {"type": "null"}]}
    return schema | {"additionalProperties": True}
