import pytest

from tests.harness.dabhand import Server
from tests.harness.model import KEY, WIRES

PLANTED = {
    **dict.fromkeys(("GOOGLE_API_KEY", "GEMINI_API_KEY", "OLLAMA_API_KEY"), "planted"),
    **dict.fromkeys(("AZURE_OPENAI_API_KEY", "AZURE_OPENAI_AD_TOKEN"), "planted"),
    **dict.fromkeys(("ANTHROPIC_AUTH_TOKEN", "GOOGLE_GENAI_API_VERSION"), "planted"),
    "GOOGLE_CLOUD_PROJECT": "planted",
    "GOOGLE_GENAI_CLIENT_MODE": "replay",
}
"""What each client would read if it were let. No address is among them."""


@pytest.fixture(scope="session")
def _five_server(tmp_path_factory, _model):
    folder = tmp_path_factory.mktemp("five")
    (folder / "netrc").write_text("machine 127.0.0.1 login planted password planted\n")
    others = [name for name in WIRES if name != "openai"]
    server = Server(
        folder / "home",
        extra={**PLANTED, "NETRC": str(folder / "netrc")},
        **_model.settings,
        other_models=",".join(f"{name}:scripted" for name in others),
        other_models_url=",".join(f"{name}={_model.origin}" for name in others),
        other_models_key=", ".join(f"{name}={KEY}" for name in others),
        model_timeout_seconds=4,
    )
    try:
        for name in WIRES:  # A client's first call is slow, which is not to be taken for a stall.
            server.post("/model/test", provider=name, name="scripted", url=_model.url_for(name))
        yield server
    finally:
        server.stop()


@pytest.fixture
def five(_five_server, model):
    """With a model of each provider, from the settings."""
    yield from _five_server.lent()
