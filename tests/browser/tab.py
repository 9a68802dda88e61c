"""The page, as a person works it."""

from pathlib import Path

from playwright.sync_api import expect

from tests.harness.samples import ROOT

PHONE = {"width": 390, "height": 844}
DESKTOP = {"width": 1280, "height": 720}

_AXE = ROOT / "frontend/node_modules/axe-core/axe.min.js"
_LOOKS = Path(__file__).with_name("looks.js").read_text()
_COLOUR_RULES = ["color-contrast", "link-in-text-block"]
_POLLS = ("/api/status", "/api/approvals", "/api/runs", "/api/drive/revision", "/api/search/index")
_POLLS += ("/api/library/learning", "/api/notices")


class Tab:
    def __init__(self, page):
        self.page = page
        self._errors = []
        self._allowed = []
        page.on("pageerror", lambda error: self._errors.append(str(error)))
        page.on("console", self._note)

    def _note(self, line):
        # The page keeps polling while a test's own server is being stopped.
        is_poll = line.location["url"].endswith(_POLLS)
        if line.type == "error" and not (is_poll and "net::ERR_" in line.text):
            self._errors.append(line.text)

    def allow_refusal(self, status):
        """Chromium logs each refused request as an error, even one that a test provokes."""
        self.allow_error(f"responded with a status of {status}")

    def allow_error(self, words):
        self._allowed.append(words)

    def errors(self):
        return [text for text in self._errors if not any(r in text for r in self._allowed)]

    def check_looks(self):
        """In light and dark, wide and narrow: no serious axe finding, and no sideways scroll."""
        page, size = self.page, self.page.viewport_size
        was_dark = page.evaluate("matchMedia('(prefers-color-scheme: dark)').matches")
        if not page.evaluate("'axe' in window"):
            page.evaluate(_AXE.read_text())  # The page's policy would refuse a script tag.
        faults = []
        for screen in (DESKTOP, PHONE):
            page.set_viewport_size(screen)
            # Only colours differ in the dark, so the other rules need not run twice.
            for scheme, rules in (("light", None), ("dark", _COLOUR_RULES)):
                page.emulate_media(color_scheme=scheme)
                found = page.evaluate(_LOOKS, rules)
                faults += [f"{scheme}, {screen['width']} px: {fault}" for fault in found]
        page.set_viewport_size(size)
        page.emulate_media(color_scheme="dark" if was_dark else "light")
        assert not faults, "\n".join(faults)

    def open(self, server):
        self.page.goto(server.link)
        expect(self.page.get_by_label("Message")).to_be_visible()

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def press(self, name):
        self.button(name).last.click()

    def follow(self, name):
        self.page.get_by_role("link", name=name, exact=True).click()

    def attach(self, files, button="Attach files"):
        with self.page.expect_file_chooser() as chooser:
            self.press(button)
        chooser.value.set_files(files)
        composer = self.page.locator("form", has=self.page.get_by_label("Message"))
        expect(composer.get_by_role("button", name="Save to drive")).to_be_visible()

    def attach_folder(self, folder):
        self.attach(folder, "Attach a folder")

    def drop(self, *paths):
        """Through the browser's own input, as a drag from the desktop arrives."""
        data = {"items": [], "files": list(map(str, paths)), "dragOperationsMask": 1}
        browser = self.page.context.new_cdp_session(self.page)
        for type in ("dragEnter", "dragOver", "drop"):
            browser.send("Input.dispatchDragEvent", {"type": type, "x": 90, "y": 400, "data": data})

    def send(self, text):
        replies = self.page.get_by_role("article").count()
        self.page.get_by_label("Message").fill(text)
        self.press("Send")
        expect(self.page.get_by_role("article")).to_have_count(replies + 1)

    def rewrite(self, editor, text):
        """`fill` selects behind the code editor's back, and an update just then undoes that."""
        editor.press("ControlOrMeta+a")
        self.page.keyboard.insert_text(text)

    def download(self):
        with self.page.expect_download() as download:
            self.follow("Download")
        return download.value.path().read_bytes()

    def card(self, name):
        return self.page.get_by_role("listitem", name=name, exact=True)

    @property
    def reply(self):
        return self.page.get_by_role("article").last

    @property
    def dialog(self):
        return self.page.get_by_role("dialog")

    @property
    def alert(self):
        return self.page.get_by_role("alert")

    @property
    def unsent(self):
        return self.page.get_by_role("list", name="Files to send").get_by_role("listitem")

    @property
    def conversation(self):
        return self.page.url.rpartition("/")[2]
