from playwright.sync_api import expect

from tests.harness.drafts import Draft

# Playwright's own routes miss a request that a page sends as it closes.
CUT_OFF = """{
  const real = fetch;
  window.fetch = (request, ...rest) =>
    localStorage.cut && request.method === "PUT"
      ? Promise.reject(new TypeError("Failed to fetch"))
      : real(request, ...rest);
}"""


def test_what_is_typed_survives_a_lost_connection_a_reload_and_another_window(tab, server):
    draft, page = Draft.start(server), tab.page
    name, purpose = page.get_by_label("Name", exact=True), page.get_by_label("What it does")
    saved = page.get_by_text("Saved", exact=True)
    page.add_init_script(CUT_OFF)
    tab.allow_refusal(409)
    tab.open(server)
    page.goto(f"{page.url.partition('#')[0]}#/library/wizard/{draft.shown['id']}")
    expect(name).to_be_visible()

    page.evaluate("localStorage.cut = 'yes'")
    name.fill("Fuel cards")
    expect(tab.alert).to_contain_text("kept in this browser")
    page.reload()
    expect(name).to_have_value("Fuel cards")

    Draft(server, server.get(draft.path)).answer(title="Fuel", purpose="Checks the cards.")
    page.evaluate("delete localStorage.cut")
    page.reload()
    tab.press("Keep what is here")
    expect(saved).to_be_visible()
    expect(purpose).to_have_value("Checks the cards.")
    assert server.get(draft.path)["blueprint"]["title"] == "Fuel cards"
    server.ok("DELETE", draft.path)
