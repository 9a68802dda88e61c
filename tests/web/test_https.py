from tests.harness.added import add_tools, error_of
from tests.harness.dabhand import LISTED
from tests.harness.site import Site

FETCH = """
import requests, urllib.request
@tool(permissions=["network:https"])
def fetch(url: str) -> list[int]:
    echo = requests.post(url, bytes(300_000)).content
    return [len(echo), len(urllib.request.urlopen(url).read())]
"""


def test_each_kind_of_tool_reaches_a_host_that_the_operator_trusts(connected, chat, secure_site):
    url = secure_site.url
    add_tools(connected, fetch_py=FETCH, page_yaml=f"url: {url}/page")
    assert chat.tool("fetch", url=url) == [300_000, 5]
    assert chat.tool("page") == "hello"
    got = chat.tool("http_get", url=f"{url}/to/{url}/page")
    assert (got["url"], got["text"]) == (f"{url}/page", "hello")
    with Site("127.0.0.3") as unlisted:
        refused = error_of(chat.try_tool("fetch", url=f"https://{unlisted.host}"))
    assert "DABHAND_PRIVATE_HOSTS" in refused


def test_a_certificate_that_is_not_trusted_is_named_as_the_cause(chat, tmp_path):
    with Site(LISTED, tmp_path) as site:
        assert "certificate" in error_of(chat.try_tool("http_get", url=site.url))
        assert site.requests == []
