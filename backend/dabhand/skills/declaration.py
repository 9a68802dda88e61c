"""The part of a SKILL.md that says how the skill runs, and what it needs."""

from collections.abc import Mapping
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, model_validator

from dabhand.sandbox.allowance import Wish
from dabhand.sandbox.protocol import OUR_IMAGES
from dabhand.skills.arguments import Argument, ArgumentName
from dabhand.skills.capabilities import Capabilities

RuntimeType = Literal["prompt", "function", "python", "node", "shell", "wasm", "mcp"]

_ENTRIES = {
    "function": "a function's name",
    "mcp": "SERVER/TOOL",
    "wasm": "a module's path",
} | dict.fromkeys(("python", "node", "shell"), "a script's path")


def asks_each_time(given: object) -> bool:
    """Anything unforeseen does, which is the safe side."""
    return str(given).lower() not in ("", "false", "no", "off", "none", "null", "~")


def _reason(given: object) -> str:
    """Yes, no, or a sentence."""
    if not asks_each_time(given):
        return ""
    is_sentence = isinstance(given, str) and given.lower() not in ("true", "yes", "on")
    return str(given) if is_sentence else "This skill asks for approval each time that it is used."


class SandboxWish(Wish):
    image: str | None = Field(None, pattern=r"^[A-Za-z0-9][A-Za-z0-9._/:@-]{0,254}$")


class Declaration(BaseModel):
    model_config = ConfigDict(frozen=True)

    runtime_type: Annotated[RuntimeType, BeforeValidator(lambda x: str(x).lower())] = "prompt"
    entry: Annotated[str, AfterValidator(lambda entry: entry.replace("\\", "/"))] = ""
    arguments: dict[ArgumentName, Argument] | None = None
    capabilities: Capabilities = Capabilities()
    sandbox: SandboxWish = SandboxWish()
    requires_approval: Annotated[str, BeforeValidator(_reason)] = ""
    """What a person is told each time that it is used. Empty if nobody need be asked."""

    @classmethod
    def among(cls, keys: Mapping[str, Any]) -> Self:
        """Other agents' skills use some of these keys for lists and text, which mean nothing here.

        So only a skill that states its `runtime_type` is held to ours. Raises `ValidationError`.
        """
        is_ours = bool(keys.get("runtime_type"))
        given = {key: keys[key] for key in cls.model_fields if keys.get(key, "") != ""}
        return cls.model_validate(
            {
                key: value
                for key, value in given.items()
                if is_ours or isinstance(value, dict) or key == "requires_approval"
            }
        )

    @model_validator(mode="after")
    def _check_entry(self) -> Self:
        is_whole = all(self.entry.rpartition("/")) if self.runtime_type == "mcp" else self.entry
        if self.runtime_type != "prompt" and not is_whole:
            raise ValueError(f"it needs an `entry`, which is {_ENTRIES[self.runtime_type]}")
        if self.runtime_type == "function" and self.arguments is None:
            raise ValueError("it needs `arguments`, named as the function names them")
        if self.runtime_type == "wasm" and self.capabilities.network:
            raise ValueError("a WASI module cannot use the network")
        names = [name.upper() for name in self.arguments or {}]
        if len(set(names)) < len(names):
            raise ValueError("two `arguments` differ only in their capitals")
        return self

    @property
    def is_tool(self) -> bool:
        return self.runtime_type != "prompt" or self.arguments is not None

    @property
    def entry_file(self) -> str | None:
        return None if self.runtime_type in ("prompt", "function", "mcp") else self.entry

    @property
    def foreign_image(self) -> str | None:
        return None if self.sandbox.image in OUR_IMAGES else self.sandbox.image

    @property
    def permissions(self) -> list[str]:
        """Those of a call of it as a tool."""
        if self.runtime_type == "mcp":
            return [f"mcp:{self.entry.rpartition('/')[0]}"]
        if self.entry_file:
            return ["code", "filesystem:read", "filesystem:write", *self.capabilities.permissions]
        return [f"function:{self.entry}"] if self.runtime_type == "function" else []

    @property
    def consequences(self) -> list[str]:
        """What a person must approve before each use."""
        if not self.requires_approval:
            return []
        reach = [f"It can {ask[0].lower()}{ask[1:]}." for ask in self.asks]
        return [self.requires_approval, *reach]

    @property
    def asks(self) -> list[str]:
        """All that a person must approve, in plain words."""
        asks = self.capabilities.in_words()
        if self.foreign_image:
            asks.append(f"Download and run in the image {self.foreign_image}")
        if self.runtime_type == "function":
            asks.append(f"Call the server's function {self.entry}")
        if self.runtime_type == "mcp":
            server, _, tool = self.entry.rpartition("/")
            asks.append(f"Call the tool {tool} of the MCP server {server}")
        return asks
