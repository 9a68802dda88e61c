import pytest
from playwright.sync_api import expect

from tests.harness.added import forget_tools
from tests.harness.dabhand import LISTED
from tests.harness.site import Site

MODULE = """from dabhand_kit import tool
@tool(permissions=["network:https:example.com"])
def halve(number) -> dict[str, float]: return {"error": number / 2}
"""


@pytest.fixture
def server(server):
    yield server
    forget_tools(server)


def test_a_function_and_an_endpoint_are_added_tried_and_removed(tab, server):
    page = tab.page
    tab.open(server)
    tab.follow("Tools")
    tab.follow("Yours")
    tab.press("Add a Python function")
    expect(page.get_by_role("region", name="count_words")).to_contain_text("Read the conversation")
    editor = page.get_by_role("textbox", name="tool.py")
    editor.fill(MODULE)
    expect(page.get_by_role("region", name="Problems")).to_contain_text("line 2: halve: number has")
    expect(tab.button("Save")).to_be_disabled()
    editor.fill(MODULE.replace("(number)", "(number: int)"))
    expect(page.get_by_role("region", name="halve")).to_contain_text("example.com, by HTTPS only")
    tab.check_looks()
    tab.press("Approve and save")

    tab.card("halve").get_by_role("button", expanded=False).click()
    tab.press("Try this tool")
    page.get_by_label("Number").fill("7")
    tab.press("Run")
    expect(page.get_by_role("region", name="Result")).to_contain_text("Error: 3.5")

    with Site(LISTED) as site:
        tab.press("Add an HTTP endpoint")
        page.get_by_label("Name", exact=True).fill("greeting")
        page.get_by_label("Address").fill(f"{site.url}/hello/{{who}}")
        tab.press("Add an argument")
        page.get_by_role("group", name="Argument 1").get_by_label("Name").fill("who")
        tab.press("Add a header")
        page.get_by_label("Header name").fill("X-Key")
        page.get_by_label("Header value").fill("k-123456")
        tab.press("Save")
        tab.press("Edit greeting")
        expect(page.get_by_label("Header value")).to_be_empty()
        tab.press("Save")
        expect(tab.card("greeting")).to_be_visible()
        assert server.conversation().tool("greeting", who="Ann") == "hello"
        assert (site.requests[0][0], site.requests[0][1]["X-Key"]) == ("/hello/Ann", "k-123456")

    tab.press("Remove greeting")
    tab.dialog.get_by_role("button", name="Remove").click()
    expect(tab.card("greeting")).to_be_hidden()
