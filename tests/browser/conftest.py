import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.tab import Tab
from tests.harness.samples import ROOT

expect.set_options(timeout=30_000)

# These halve Chromium's work: it would emulate a GPU, and start unseen pages for each window.
_UNUSED = "WebUIOmniboxPopup,WebUIOmniboxAimPopup,InitialWebUI,SpareRendererForSitePerProcess"
# This list replaces Playwright's own, so what matters of that is repeated.
_UNSTEADY = "PaintHolding,HttpsUpgrades,Translate,MediaRouter,OptimizationHints"
# No page lives long enough to repay optimising its scripts, or collecting its garbage early.
_SCRIPTS = "--no-maglev --no-turbofan --single-threaded-gc --min-semi-space-size=32"
_FLAGS = ["--disable-gpu", f"--disable-features={_UNUSED},{_UNSTEADY}", f"--js-flags={_SCRIPTS}"]
_PROGRAMS = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")


# Not for the whole session: while Playwright is open, no other test can start an event loop.
@pytest.fixture(scope="package")
def browser():
    assert (ROOT / "frontend/dist").is_dir(), "Build the page first: npm run build, in frontend/"
    on_path = map(shutil.which, _PROGRAMS)
    with sync_playwright() as playwright:
        program = next(filter(None, on_path), None)
        yield playwright.chromium.launch(executable_path=program, args=_FLAGS)


@pytest.fixture
def tab(browser):
    """A person's tab. The test fails if its console shows an error."""
    with browser.new_context(timezone_id="Asia/Tokyo", reduced_motion="reduce") as context:
        tab = Tab(context.new_page())
        yield tab
        assert tab.errors() == []
