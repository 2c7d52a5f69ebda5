"""Chromium, with one context for each person."""

import math
import time
from urllib.parse import urlsplit

from axe_playwright_python.sync_playwright import Axe
from django.test import Client

# The full browser draws its own window for each person, which takes six times the CPU of the headless shell.
CHROMIUMS = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
PHONE = {"width": 360, "height": 740}
SMALL_PHONE = {"width": 360, "height": 640}
LAPTOP = {"width": 1366, "height": 768}
DOUBLE_TAP_SECONDS, DOUBLE_TAP_PIXELS = 0.6, 40
AXE_RULES = {"runOnly": ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa", "best-practice"]}


class People:
    """Opens pages, and collects their script errors and any request to another host."""

    def __init__(self, browser, url, **options):
        self.browser, self.url, self.options = browser, url, options
        self.contexts, self.problems = [], []
        self.other_hosts = set()  # that the test itself serves

    def stranger(self, path="/", viewport=LAPTOP, cookies=None, **options):
        context = self.browser.new_context(viewport=viewport, base_url=self.url, **self.options | options)
        self.contexts.append(context)
        context.set_default_timeout(20_000)
        context.add_cookies(
            [{"name": name, "value": value, "url": self.url} for name, value in (cookies or {}).items()]
        )
        page = self.watch(context.new_page())
        if path:
            page.goto(path)
        return page

    def watch(self, page):
        page.received = []  # every message that the server pushed to this page
        page.last_tap = ((0, 0), -math.inf)
        page.on(
            "websocket", lambda socket: socket.on("framereceived", lambda text: page.received.append(text))
        )
        page.on("pageerror", lambda error: self.problems.append(str(error)))
        page.on("console", self._console)
        page.on("request", self._request)
        page.on("response", self._response)
        return page

    def teacher(self, teacher, path="/classes/", viewport=LAPTOP, **options):
        client = Client()
        client.force_login(teacher)
        return self.stranger(path, viewport, {"sessionid": client.cookies["sessionid"].value}, **options)

    def student(self, student, path="/me/", viewport=PHONE, **options):
        from classroom.joining.cookie import COOKIE, cookie_for  # benchmarks do not set Django up

        return self.stranger(path, viewport, {COOKIE: cookie_for(student)}, **options)

    def player(self, student, path, script="", **options):
        """A live page, once it is connected. No question opens on it unasked."""
        page = self.student(student, None, **options)
        page.add_init_script(f"sessionStorage['auto-quiz'] = 'false'; {script}")
        page.goto(path)
        page.wait_for_selector("#stage[data-link=socket]")
        return page

    def _console(self, message):
        # Chromium also logs each refused form and lost connection, which tests cause on purpose.
        expected = ("Failed to load resource", "WebSocket connection to")
        # htmx logs a request that a newer one replaced. One that failed is also logged as `htmx:sendError`.
        expected += ("htmx:sendAbort", "htmx:afterRequest")
        if message.type == "error" and not message.text.startswith(expected):
            self.problems.append(message.text)

    def _request(self, request):
        if urlsplit(request.url).netloc not in ("", urlsplit(self.url).netloc, *self.other_hosts):
            self.problems.append(f"a request to {request.url}")

    def _response(self, response):
        if response.status == 500 or (response.status == 404 and "/static/" in response.url):
            self.problems.append(f"{response.status} from {response.url}")

    def close(self):
        for context in self.contexts:
            context.close()


def tap(target):
    """A single tap. Chromium takes a quick second one on the same spot for a double, which pages ignore."""
    page = target.page
    target.scroll_into_view_if_needed()
    box = target.bounding_box()
    spot, (last, at) = (box["x"] + box["width"] / 2, box["y"] + box["height"] / 2), page.last_tap
    if math.dist(spot, last) < DOUBLE_TAP_PIXELS:
        page.wait_for_timeout(1000 * max(0, at + DOUBLE_TAP_SECONDS - time.perf_counter()))
    target.tap()
    page.last_tap = (spot, time.perf_counter())


def later_loads(page):
    loads = []
    page.on("load", lambda _: loads.append(page.url))
    return loads


def assert_accessible(page):
    """No axe violation and no sideways scroll, on a phone and on a laptop."""
    before = page.viewport_size
    page.emulate_media(reduced_motion="reduce")  # axe would measure colours in mid-fade
    for viewport in (PHONE, LAPTOP):
        page.set_viewport_size(viewport)
        results = Axe().run(page, options=AXE_RULES | {"resultTypes": ["violations"]})
        assert results.violations_count == 0, f"{page.url} at {viewport}\n{results.generate_report()}"
        assert page.evaluate("document.documentElement.scrollWidth") <= viewport["width"], page.url
    page.set_viewport_size(before)
