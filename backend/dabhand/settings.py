"""What the operator chose, from the environment or from `settings.env` in the home folder."""

import os
import re
from contextlib import suppress
from ipaddress import ip_network
from pathlib import Path
from typing import Annotated, Literal
from urllib.parse import unquote, urlsplit

from pydantic import Field, SecretStr, ValidationError, ValidationInfo, field_validator
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict

from dabhand.errors import NeedsOperator

SandboxChoice = Literal["auto", "gvisor", "docker", "podman", "bubblewrap", "kubernetes"]
EMAIL_ADDRESS = r"[A-Za-z0-9_+'&#-]+(\.[A-Za-z0-9_+'&#-]+)*@[A-Za-z0-9-]+(\.[A-Za-z0-9-]+)*"
Context = Annotated[int | None, Field(ge=1024, le=100_000_000)]


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_prefix="DABHAND_", env_ignore_empty=True, extra="ignore", env_file_encoding="utf-8-sig"
    )

    home: Path
    token: SecretStr | None = None
    database_url: str | None = None
    skills_dir: Path | None = None
    learning: bool = True
    learned_in: str | None = None
    github_url: str = "https://github.com"

    upload_mb: int = Field(100, ge=1)
    drive_folders: str = ""
    embedding_model: str | None = None
    embedding_folder: Path | None = None

    run_steps: int = Field(50, ge=1)
    run_tokens: int = Field(3_000_000, ge=1000)
    ask_before: Annotated[list[str], NoDecode] = []

    model: str | None = None
    model_url: str | None = None
    model_key: SecretStr | None = None
    model_context: Context = None
    subagent_model: str | None = None
    subagent_model_url: str | None = None
    subagent_model_key: SecretStr | None = None
    subagent_model_context: Context = None
    fallback_model: str | None = None
    fallback_model_url: str | None = None
    fallback_model_key: SecretStr | None = None
    fallback_model_context: Context = None
    other_models: Annotated[list[str], NoDecode] = []
    other_models_url: Annotated[dict[str, str], NoDecode] = {}
    other_models_key: Annotated[dict[str, SecretStr], NoDecode] = {}
    model_timeout_seconds: float = Field(300, gt=0)
    redact: Literal["cloud", "always", "never"] | None = None
    subagents: int = Field(4, ge=1, le=64)

    sandbox: SandboxChoice = "auto"
    sandbox_pool: int = Field(3, ge=0)
    sandbox_most: int = Field(8, ge=1)
    sandbox_idle_seconds: float = Field(300, gt=0)
    sandbox_image: str = "standard"
    sandbox_base_image: str | None = None
    sandbox_memory_mb: int = Field(512, ge=192)
    sandbox_disk_mb: int = Field(512, ge=1)
    sandbox_processes: int = Field(64, ge=16)
    sandbox_cpus: float = Field(1, ge=0.1)
    sandbox_seconds: float = Field(30, gt=0, le=3000)
    sandbox_most_seconds: float = Field(600, gt=0, le=3000)
    sandbox_most_memory_mb: int = Field(2048, ge=192)
    sandbox_most_disk_mb: int = Field(2048, ge=1)
    sandbox_most_processes: int = Field(256, ge=16)
    sandbox_most_cpus: float = Field(2, ge=0.1)
    sandbox_network_mb: int = Field(512, ge=1)
    private_hosts: Annotated[list[str], NoDecode] = []

    pypi_url: SecretStr = SecretStr("https://pypi.org/simple")
    npm_url: SecretStr = SecretStr("https://registry.npmjs.org")
    packages_hosts: Annotated[list[str], NoDecode] = []
    packages_mb: int = Field(1024, ge=1)
    packages_seconds: float = Field(600, gt=0, le=2400)

    searxng_url: SecretStr | None = None
    web_hosts: Annotated[list[str], NoDecode] = []
    webhook_url: SecretStr | None = None
    smtp_host: str | None = Field(None, pattern=r"^([\w-]+(\.[\w-]+)*|[0-9a-fA-F:]+)$")
    smtp_port: int | None = Field(None, ge=1, le=65535)
    smtp_security: Literal["starttls", "tls", "none"] | None = None
    smtp_user: str | None = None
    smtp_password: SecretStr | None = None
    email_from: str | None = None
    email_to: Annotated[list[str], NoDecode] = []
    email_allowed: Annotated[list[str], NoDecode] = []

    otlp_url: SecretStr | None = None
    otlp_headers: Annotated[dict[str, SecretStr], NoDecode] = {}
    otlp_content: bool = True

    @field_validator(
        *("private_hosts", "ask_before", "other_models", "packages_hosts"),
        *("web_hosts", "email_to", "email_allowed"),
        mode="before",
    )
    @classmethod
    def _split(cls, given: object) -> object:
        return _words(given) if isinstance(given, str) else given

    @field_validator("other_models_url", "other_models_key", mode="before")
    @classmethod
    def _by_provider(cls, given: object) -> object:
        if not isinstance(given, str):
            return given
        if not all(re.match(r"[a-z]+=.", word) for word in _words(given)):
            raise ValueError("write each as PROVIDER=VALUE, with commas between")
        return dict(word.split("=", 1) for word in _words(given))

    @field_validator("otlp_headers", mode="before")
    @classmethod
    def _headers(cls, given: object) -> object:
        if not isinstance(given, str):
            return given
        pairs = [unquote(pair).strip() for pair in given.split(",")]
        if not all(re.fullmatch(r"[A-Za-z0-9_-]+=[!-~][ -~]*", pair) for pair in pairs):
            raise ValueError("write each as NAME=VALUE, with commas between")
        return dict(pair.split("=", 1) for pair in pairs)

    @field_validator("subagent_model", "fallback_model", "other_models")
    @classmethod
    def _beside_the_model(cls, given: object, others: ValidationInfo) -> object:
        if given and not others.data.get("model"):
            raise ValueError("it needs DABHAND_MODEL to be set too")
        return given

    @field_validator("private_hosts")
    @classmethod
    def _names_or_ranges(cls, hosts: list[str]) -> list[str]:
        for host in hosts:
            if not re.fullmatch(r"[\w.-]+", host):
                try:
                    ip_network(host, strict=False)
                except ValueError:
                    raise ValueError(
                        f"{host} is not a name, address or range with no port"
                    ) from None
        return hosts

    @field_validator("pypi_url", "npm_url")
    @classmethod
    def _address_or_off(cls, given: SecretStr) -> SecretStr:
        if (text := given.get_secret_value().strip()).lower() == "off":
            return SecretStr("off")
        if _is_web_address(text):
            return SecretStr(text)
        raise ValueError("it must be an address that begins with https:// or http://, or off")

    @field_validator("searxng_url", "webhook_url", "otlp_url")
    @classmethod
    def _address(cls, given: SecretStr | None) -> SecretStr | None:
        if given and not _is_web_address(given.get_secret_value().strip()):
            raise ValueError("it must be an address that begins with https:// or http://")
        return given and SecretStr(given.get_secret_value().strip())

    @field_validator("packages_hosts", "web_hosts")
    @classmethod
    def _hosts(cls, hosts: list[str], field: ValidationInfo) -> list[str]:
        for host in hosts:
            is_any = host == "*" and field.field_name == "web_hosts"
            found = re.fullmatch(r"(\*\.)?[\w-]{1,63}(\.[\w-]{1,63})*(:(?P<port>\d+))?", host)
            if not is_any and not (found and int(found["port"] or 0) < 2**16):
                raise ValueError(f"{host} is not a host such as files.example.com")
        return hosts

    @field_validator("email_from")
    @classmethod
    def _a_sender(cls, given: str | None) -> str | None:
        if given and not re.fullmatch(rf"{EMAIL_ADDRESS}|[^<>@,\r\n]*<{EMAIL_ADDRESS}>", given):
            raise ValueError("write it as reports@example.com or Reports <reports@example.com>")
        return given

    @field_validator("email_to", "email_allowed")
    @classmethod
    def _recipients(cls, given: list[str], field: ValidationInfo) -> list[str]:
        for one in given:
            is_domain = one.startswith("@") and field.field_name == "email_allowed"
            if not re.fullmatch(EMAIL_ADDRESS, f"anyone{one}" if is_domain else one):
                raise ValueError(f"{one} is not an email address")
        return given

    @field_validator("github_url")
    @classmethod
    def _a_site(cls, url: str) -> str:
        if not re.fullmatch(r"https?://[^/@?#\s]+(/[^?#\s]*)?", url):
            raise ValueError("write it as https://HOST, with no name or password")
        return url.rstrip("/")

    @field_validator("home", "skills_dir", "embedding_folder")
    @classmethod
    def _absolute(cls, folder: Path | None) -> Path | None:
        return folder and folder.expanduser().resolve()

    @property
    def secrets(self) -> list[str]:
        """Less the short ones, such as `none`, that stand in for a local model's key."""
        values = [getattr(self, name) for name in self.model_fields_set]
        values += [part for value in values if isinstance(value, dict) for part in value.values()]
        texts = (value.get_secret_value() for value in values if isinstance(value, SecretStr))
        return [text for text in texts if len(text) >= 12 and not _is_plain_address(text)]

    @property
    def own_skills(self) -> Path:
        return self.skills_dir or self.home / "skills"


def _is_plain_address(text: str) -> bool:
    return bool(re.fullmatch(r"https?://[^@/?]+(/[a-z0-9_+-]{0,12})*", text))


def _words(text: str) -> list[str]:
    return text.replace(",", " ").split()


def _is_web_address(text: str) -> bool:
    with suppress(ValueError):  # Its message could quote a password.
        address = urlsplit(text)
        return address.scheme in ("http", "https") and bool(address.hostname) and address.port != 0
    return False


def load_settings() -> Settings:
    home = Path(os.environ.get("DABHAND_HOME") or "~/.dabhand").expanduser()
    file = home / "settings.env"
    try:
        return Settings(home=home, _env_file=file)
    except ValidationError as error:
        wrong = [f"DABHAND_{str(e['loc'][0]).upper()}: {e['msg']}." for e in error.errors()]
        raise NeedsOperator(f"{' '.join(wrong)} Mend it in the environment or in {file}.") from None
    except (OSError, UnicodeError) as error:
        raise NeedsOperator(f"{file} cannot be read as UTF-8 text: {error}.") from None
