import pytest

from tests.harness.added import forget_tools
from tests.harness.dabhand import LISTED, Server
from tests.harness.site import Site
from tests.harness.web import HOOK, Answer, MailServer, ScriptedSite


@pytest.fixture(scope="session")
def _outside(tmp_path_factory):
    sites = ScriptedSite(), ScriptedSite(LISTED), ScriptedSite()
    mail = MailServer(tmp_path_factory.mktemp("mail"))
    yield *sites, mail
    for one in (*sites, mail):
        one.close()


@pytest.fixture
def site(_outside):
    """The operator has named it. It is the SearXNG and the webhook too."""
    _outside[0].reset()
    return _outside[0]


@pytest.fixture
def public_site(_outside):
    """It stands for a public one, by being in DABHAND_PRIVATE_HOSTS."""
    _outside[1].reset()
    return _outside[1]


@pytest.fixture
def private_site(_outside):
    _outside[2].reset()
    return _outside[2]


@pytest.fixture
def mail(_outside):
    _outside[3].received.clear()
    return _outside[3].received


@pytest.fixture(scope="session")
def secure_site(tmp_path_factory):
    """It speaks HTTPS, with a certificate that the operator trusts."""
    with Site(LISTED, tmp_path_factory.mktemp("secure")) as site:
        yield site


@pytest.fixture(scope="session")
def _connected_server(tmp_path_factory, _outside, secure_site, _model):
    site, _, _, mail = _outside
    folder = tmp_path_factory.mktemp("connected")
    (folder / "trusted.pem").write_text(mail.certificate + secure_site.certificate)
    server = Server(
        folder / "home",
        extra={"SSL_CERT_FILE": str(folder / "trusted.pem")},
        **_model.settings,
        model_context=50_000,
        searxng_url=site.url,
        web_hosts=f"{site.host}, *",
        private_hosts=LISTED,
        webhook_url=site.url + HOOK,
        smtp_host="127.0.0.1",
        smtp_port=mail.port,
        smtp_security="starttls",
        smtp_user=mail.user,
        smtp_password=mail.password,
        email_from="Reports <reports@example.com>",
        email_to="team@example.com",
        email_allowed="@example.org",
    )
    yield server
    server.stop()


@pytest.fixture
def connected(_connected_server, model):
    """With every shipped tool set up."""
    yield from _connected_server.lent()
    forget_tools(_connected_server)


@pytest.fixture
def chat(connected):
    return connected.conversation()


@pytest.fixture
def hook(site):
    """What the webhook has been sent."""
    site.serve(HOOK, Answer("ok"))
    return site.asked[HOOK]
