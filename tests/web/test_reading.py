import gzip
import re

from tests.harness import documents
from tests.harness.dabhand import step_titles
from tests.harness.model import Say, call, in_turn
from tests.harness.web import Answer, article, redirect, search_results

CLUTTERED = """<!doctype html><title>Tide  tables</title><style>p {color: red}</style>
<body class="has-sidebar"><header>Sea News</header><div class="cookie-banner">We use cookies</div>
<div id="page" class="with-sidebar"><ul class="main-menu"><li>Home</li></ul>
<article><header><h1>Spring tides</h1></header><p>The sea rose <b>4.2</b> m, which is a record.
<script>track()</script><section id="market-share"><h2>Ports</h2>
<table><tr><th>Port<th>Height<tr><td>Dover<td class="share">6.7</table></section></article>
<aside>Also read</aside></div><footer>All rights reserved</footer>"""


def error_of(chat, tool, **arguments):
    response = chat.try_tool(tool, **arguments)
    assert 400 <= response.status_code != 500
    return response.json()["error"]


def test_a_search_gives_web_addresses_once_each_and_no_more_than_asked(chat, site):
    first, second = f"{site.url}/a", f"{site.url}/b"
    site.serve("/search", search_results(first, "magnet:?x", first, second, f"{site.url}/c"))
    found = chat.tool("web_search", query="tides", max_results=2)
    assert found["urls"] == [first, second]
    assert found["results"][1] == {"title": "Hit 4", "url": second, "snippet": "…"}


def test_a_searxng_that_gives_no_json_is_explained_by_the_tool_and_the_doctor(
    connected, chat, site
):
    site.serve("/search", Answer("Forbidden", status=403))
    assert "JSON format is off" in error_of(chat, "web_search", query="x")
    checks = {check["name"]: check for check in connected.post("/doctor")}
    assert (checks["web"]["state"], checks["notices"]["state"]) == ("failed", "ok")
    assert "JSON format is off" in checks["web"]["message"]
    site.serve("/search", article("Sign in", "Please."))
    assert "does not answer as SearXNG does" in error_of(chat, "web_search", query="x")


def test_a_page_is_read_without_its_furniture_and_a_pdf_as_text(chat, site):
    page = site.serve("/page", Answer(CLUTTERED))
    pdf = site.serve("/a.pdf", Answer(documents.pdf("Survey", "Deep water."), "application/pdf"))
    of_page, of_pdf = chat.tool("content_extractor", urls=[page, pdf]).split("\n\n---\n\n")
    assert of_page == (
        f"# Tide tables\n{page}\n\n## Spring tides\nThe sea rose 4.2 m, which is a record.\n\n"
        "### Ports\nPort | Height\nDover | 6.7"
    )
    assert pdf in of_pdf and "Deep water." in of_pdf


def test_a_page_is_read_in_the_charset_that_it_really_has(chat, site):
    def page(number, text, encoding, in_header, in_page):
        body = f'<html><meta charset="{in_page}"><p>{text}</p>'.encode(encoding)
        return site.serve(f"/{number}", Answer(body, f"text/html; charset={in_header}"))

    pages = [
        ("Café “crème” €5", "cp1252", "iso-8859-1", ""),
        ("Café “crème” €5", "cp1252", "utf-8", ""),
        ("Café “crème” €5", "utf-8", "iso-8859-1", ""),
        ("Café “crème” €5", "utf-16", "", ""),
        ("Café “crème” €5", "cp1252", "punycode", ""),
        ("Привет", "koi8-r", "", "KOI8-R"),
        ("東京の天気①", "cp932", '"Shift_JIS"', "utf-8"),
    ]
    read = chat.tool("content_extractor", urls=[page(n, *one) for n, one in enumerate(pages)])
    last_lines = [part.splitlines()[-1] for part in read.split("\n\n---\n\n")]
    assert last_lines == [text for text, *_ in pages]


def test_pages_that_cannot_be_read_are_each_named_with_the_reason(chat, site):
    bomb = Answer(gzip.compress(bytes(26 << 20), 1), headers={"Content-Encoding": "gzip"})
    reasons = {
        f"{site.url}/gone": "404 Not Found",
        site.serve(
            "/app", Answer("<noscript>Use JS</noscript><script>go()</script>")
        ): "needs a browser",
        site.serve("/round", redirect("/round")): "redirects without end",
        site.serve("/away", redirect("ftp://127.0.0.1/")): "not a web address",
        site.serve("/bomb", bomb): "over 25 MB",
        site.serve("/cut", Answer("<p>The start", headers={"Content-Length": 99})): "broke off",
        f"http://me:key@{site.host}/": "name or password",
        "notes.txt": "not a web address",
    }
    packed = Answer(gzip.compress(b"<p>Whole.</p>"), headers={"Content-Encoding": "gzip"})
    good = site.serve("/moved", redirect(site.serve("/good", packed)))
    read, unread = chat.tool("content_extractor", urls=[*reasons, good]).split("# Not read\n")
    assert "Whole." in read
    for line, (url, reason) in zip(unread.splitlines(), reasons.items(), strict=True):
        assert line.startswith(f"- {url}: ") and reason in line
    gone = next(iter(reasons))
    assert "404" in error_of(chat, "content_extractor", urls=[gone, good], require_all=True)


def test_a_private_address_is_not_reached_even_by_a_redirect(chat, public_site, private_site):
    for url in (private_site.url, public_site.serve("/", redirect(private_site.url))):
        assert "DABHAND_PRIVATE_HOSTS" in error_of(chat, "http_get", url=url)
    assert not private_site.asked


def test_http_get_gives_the_status_the_text_and_any_json(chat, site):
    url = site.serve("/rates", Answer({"eur": 1.1}, "application/json"))
    got = chat.tool("http_get", url=f"{url}?v=2", params={"of": "a&b=c", "all": True})
    assert (got["status"], got["text"], got["data"]) == (200, '{"eur": 1.1}', {"eur": 1.1})
    assert site.asked["/rates"] == [{"v": "2", "of": "a&b=c", "all": "true"}]
    for odd in ("[1e999]", "[" * 5000, '"\\ud800"'):
        got = chat.tool("http_get", url=site.serve("/odd", Answer(odd, "application/json")))
        assert (got["text"], got["data"]) == (odd, None)
    assert "not a web address" in error_of(chat, "http_get", url=url, params={"a": "x" * 70_000})
    missing = f"{site.url}/missing"
    assert "404" in chat.tool("http_get", url=missing)["error"]
    assert chat.tool("http_get", url=missing, any_status=True)["error"] is None


def test_a_download_is_in_no_listing_and_its_figures_can_be_traced(chat, model, site):
    report = documents.word("Weekly report", "Tickets: 1,204")
    offered = {"Content-Disposition": 'attachment; filename="../Week 45.docx"'}
    url = site.serve("/get.php", Answer(report, "application/octet-stream", headers=offered))
    path = chat.tool("http_get", url=url)["file"]
    assert re.fullmatch(r"\.web/127\.0\.0\.1/\w+/Week 45\.docx", path)
    assert chat.file(path) == report
    assert chat.tool("list_files", folder=".")["count"] == 0
    claim = {"tickets": {"value": "1204", "quote": "Tickets: 1,204"}}
    model.script = lambda _: call("record_values", values=claim)
    chat.tool("extract", files=[path], fields=[{"name": "tickets", "type": "number"}])
    chat.tool("write_file", path="a.md", content="There were {{f1}} tickets.")
    assert [one["text"] for one in chat.tool("hand_over", path="a.md")["traced"]] == ["1,204"]


def test_the_agent_gets_the_start_of_a_long_page_and_can_read_on(chat, model, site):
    url = site.serve("/long", article("Long", "Some words. " * 2500 + "The end."))

    def read_on(request):
        path, offset = re.search(
            r"in (\S+) with read_file, from offset (\d+)", request.text
        ).groups()
        return call("read_file", path=path, offset=int(offset))

    model.script = in_turn(call("content_extractor", urls=[url, "x"]), read_on, Say("Read."))
    ran = chat.ask("Read it")
    first, rest = model.requests[-1].results
    assert ("The end." in first, "The end." in rest) == (False, True)
    assert step_titles(ran["events"])[0] == "Read 1 of 2 web pages"
