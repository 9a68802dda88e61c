"""What the operator chose, from the environment or from `settings.env` in the home folder."""

import os
import re
from pathlib import Path
from typing import Annotated, Literal

from pydantic import Field, SecretStr, ValidationError, ValidationInfo, field_validator
from pydantic_settings import BaseSettings, SettingsConfigDict

from dabhand.errors import NeedsOperator
from dabhand.settings import kinds
from dabhand.settings.kinds import Several

SandboxChoice = Literal["auto", "gvisor", "docker", "podman", "bubblewrap", "kubernetes"]
Context = Annotated[int | None, Field(ge=1024, le=100_000_000)]


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_prefix="DABHAND_", env_ignore_empty=True, extra="ignore", env_file_encoding="utf-8-sig"
    )

    home: kinds.Folder
    token: SecretStr | None = None
    database_url: str | None = None
    skills_dir: kinds.Folder | None = None
    learning: bool = True
    learned_in: str | None = None
    github_url: kinds.Site = "https://github.com"

    upload_mb: int = Field(100, ge=1)
    drive_folders: str = ""
    embedding_model: str | None = None
    embedding_folder: kinds.Folder | None = None

    run_steps: int = Field(50, ge=1)
    run_tokens: int = Field(3_000_000, ge=1000)
    ask_before: Several[str] = []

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
    other_models: Several[str] = []
    other_models_url: kinds.ByProvider[str] = {}
    other_models_key: kinds.ByProvider[SecretStr] = {}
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
    private_hosts: Several[kinds.HostOrRange] = []

    pypi_url: kinds.AddressOrOff = SecretStr("https://pypi.org/simple")
    npm_url: kinds.AddressOrOff = SecretStr("https://registry.npmjs.org")
    packages_hosts: Several[kinds.Host] = []
    packages_mb: int = Field(1024, ge=1)
    packages_seconds: float = Field(600, gt=0, le=2400)

    searxng_url: kinds.Address | None = None
    web_hosts: Several[kinds.HostOrAny] = []
    webhook_url: kinds.Address | None = None
    smtp_host: str | None = Field(None, pattern=r"^([\w-]+(\.[\w-]+)*|[0-9a-fA-F:]+)$")
    smtp_port: int | None = Field(None, ge=1, le=65535)
    smtp_security: Literal["starttls", "tls", "none"] | None = None
    smtp_user: str | None = None
    smtp_password: SecretStr | None = None
    email_from: kinds.Sender | None = None
    email_to: Several[kinds.Recipient] = []
    email_allowed: Several[kinds.RecipientOrDomain] = []

    otlp_url: kinds.Address | None = None
    otlp_headers: kinds.Headers = {}
    otlp_content: bool = True

    @field_validator("subagent_model", "fallback_model", "other_models")
    @classmethod
    def _beside_the_model(cls, given: object, others: ValidationInfo) -> object:
        if given and not others.data.get("model"):
            raise ValueError("it needs DABHAND_MODEL to be set too")
        return given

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
