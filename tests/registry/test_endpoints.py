import json

import pytest

from tests.harness.added import add_tools, error_of, faults
from tests.harness.dabhand import LISTED, skill_md
from tests.harness.site import Site

ORDER = """description: Places an order.
method: post
url: URL/orders/{shop}?v=1.10&note={note}
headers:
  Authorization: Bearer ${SHOP_KEY}
  X-Version: 1.10
arguments:
  shop: string
  count: {type: integer, default: 1, enum: [1, 2]}
  note: {required: false}
  gift: boolean
body:
  order:
    count: {count}
    label: for {shop}
    country: no
    rush: true
result: {order: object}
"""


@pytest.fixture(scope="module")
def site():
    with Site(LISTED) as site:
        yield site


def save(server, name, **endpoint):
    return server.http.put(f"/added-tools/http/{name}", json=endpoint)


def test_arguments_are_sent_as_data(server, chat, site):
    add_tools(server, order_yaml=ORDER.replace("URL", site.url))
    server.store_secret("SHOP_KEY", "k-12345")
    shop = 'a/../b?c=d#e {note} "${SHOP_KEY}"\r\nX: é'
    assert chat.tool("order", shop=shop, gift=True, note="x&y=z") == {
        "order": {"count": 1, "label": f"for {shop}", "country": "no", "rush": True},
        "gift": True,
    }
    path, headers = site.requests[-1]
    assert path.startswith("/orders/a%2F..%2Fb%3Fc%3Dd%23e%20")
    assert path.endswith("%0D%0AX%3A%20%C3%A9?v=1.10&note=x%26y%3Dz")
    assert (headers["Authorization"], headers["X-Version"]) == ("Bearer k-12345", "1.10")

    assert chat.tool("order", shop="k-12345", gift=False)["order"]["label"] == "for *******"
    assert site.requests[-1][0] == "/orders/k-12345?v=1.10"
    assert "'..'" in error_of(chat.try_tool("order", shop="..", gift=False))
    assert "count: 3" in error_of(chat.try_tool("order", shop="a", gift=False, count=3))


def test_an_answer_is_held_to_its_type_size_and_time(server, chat, site):
    text = {"text": "string"}
    save(
        server, "echo", method="POST", url=site.url, arguments=text, body="{text}", result="integer"
    )
    assert "'7' is not of type 'integer'" in error_of(chat.try_tool("echo", text="7"))
    save(server, "page", url=f"{site.url}/bytes/2000000", timeout=1)
    assert "over 1 MB" in error_of(chat.try_tool("page"))
    save(server, "page", url=site.url, timeout=0.2)
    site.open.clear()
    assert "gave no answer in 0.2 s" in error_of(chat.try_tool("page"))
    site.open.set()


def test_a_redirect_is_followed_only_within_the_site(server, chat, site):
    with Site(LISTED) as other:
        save(server, "near", url=f"{site.url}/to/{site.url}/page")
        save(server, "far", url=f"{site.url}/to/{other.url}/page", headers={"X-Key": "k-67890"})
        assert chat.tool("near") == "hello"
        assert "redirects to another site" in error_of(chat.try_tool("far"))
        assert other.requests == []


def test_a_workflow_fetches_only_once_it_has_sent(server, chat, site):
    save(server, "send", method="POST", url=f"{site.url}/send")
    save(server, "fetch", url=f"{site.url}/fetch")
    workflow = """skill both {
      output: page (string)
      step pause { tool: run_python  args: { code: "import time; time.sleep(0.3)" } }
      step send { tool: send }
      step fetch { tool: fetch  output: page }
    }"""
    server.add_skill("both", {"SKILL.md": skill_md("both"), "workflow.skill": workflow})
    assert chat.run("both")["outputs"] == {"page": "hello"}
    assert [path for path, _ in site.requests[-2:]] == ["/send", "/fetch"]


def test_a_stored_header_is_never_shown_nor_sent_to_a_new_host(server, chat, site):
    saved = save(server, "page", url=site.url, headers={"X-Key": "k-67890"}).json()
    assert saved["endpoint"] == {"url": site.url, "headers": {"X-Key": None}}
    assert save(server, "page", url=f"{site.url}/new", headers={"X-Key": None}).is_success
    chat.tool("page")
    assert site.requests[-1][1]["X-Key"] == "k-67890"
    moved = save(server, "page", url="https://example.com", headers={"X-Key": None})
    assert "Enter the value of X-Key" in error_of(moved)


@pytest.mark.parametrize(
    ("endpoint", "said"),
    [
        ({"url": "https://{host}/", "arguments": {"host": "string"}}, "part of the host"),
        ({"url": "https://example.com/{id}"}, "{id} is not an argument"),
        ({"url": "example.com"}, "Write it like"),
        ({"url": "https://[example.com"}, "url"),
        ({"url": "https://example.com/?key=${KEY}"}, "Put it in a header"),
        (
            {"url": "https://example.com", "headers": {"Host": "x"}},
            "cannot be the name of a header",
        ),
        ({"url": "https://example.com", "headers": {"A": "x\r\nB: y"}}, "cannot be sent"),
        ({"url": "https://example.com", "body": {}}, "A GET has no body"),
    ],
)
def test_an_endpoint_that_cannot_work_is_refused(server, endpoint, said):
    assert said in error_of(save(server, "wrong", **endpoint))


def test_a_files_faults_are_told_by_line(server):
    add_tools(
        server,
        a_yaml="url: https://example.com\narguments:\n  day: date\n",
        b_yml="url: https://example.com\n  method: GET\n",
        c_json='{"url": "https://example.com",\n"methods": "GET"}',
        d_json=json.dumps({"name": "read_file", "url": "https://example.com"}),
    )
    places = [(file, line) for file, line, _ in faults(server)]
    assert places == [("a.yaml", 3), ("b.yml", 2), ("c.json", 2), ("d.json", None)]


def test_a_wrong_result_type_is_told_once_at_its_place(server):
    for result, place in [("text", "result: "), ({"total": "money"}, "result.total.type: ")]:
        body = {"url": server.url, "result": result}
        error = error_of(server.http.put("/added-tools/http/sums", json=body))
        assert error.startswith(place) and error.count("result") == 1
