"""Well-known services, whose libraries know a host and a key that the script never names."""

from typing import NamedTuple


class Service(NamedTuple):
    libraries: str
    """As Python or JavaScript imports them, with spaces between."""
    host: str
    key: str


_SERVICES = (
    Service("openai", "api.openai.com", "OPENAI_API_KEY"),
    Service("anthropic @anthropic-ai/sdk", "api.anthropic.com", "ANTHROPIC_API_KEY"),
    Service(
        "google.genai google.generativeai @google/genai",
        "generativelanguage.googleapis.com",
        "GEMINI_API_KEY",
    ),
    Service("groq groq-sdk", "api.groq.com", "GROQ_API_KEY"),
    Service("replicate", "api.replicate.com", "REPLICATE_API_TOKEN"),
    Service("elevenlabs", "api.elevenlabs.io", "ELEVENLABS_API_KEY"),
    Service("tavily @tavily/core", "api.tavily.com", "TAVILY_API_KEY"),
    Service("github octokit @octokit/rest", "api.github.com", ""),
    Service("slack_sdk @slack/web-api", "slack.com", ""),
    Service("notion_client @notionhq/client", "api.notion.com", ""),
    Service("stripe", "api.stripe.com", ""),
    Service("sendgrid @sendgrid/mail", "api.sendgrid.com", ""),
    Service("twilio", "api.twilio.com", ""),
)
_BY_LIBRARY = {name: service for service in _SERVICES for name in service.libraries.split()}
_MAKERS = {"aws", "github", "gitlab", "openai", "anthropic", "azure", "slack", "stripe", "npm"}


def service_of(imported: str) -> Service | None:
    parts = imported.split(".")
    return _BY_LIBRARY.get(parts[0]) or _BY_LIBRARY.get(".".join(parts[:2]))


def is_for_elsewhere(key: str, host: str) -> bool:
    """Whether the variable's name says whose key it is, and the host is not theirs."""
    maker = key.lower().partition("_")[0]
    return maker in _MAKERS and maker not in host
