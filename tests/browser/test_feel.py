"""What keeps a student's page quick on a slow device. `python -m tests.load.feel` has the times."""

import json
import time

import pytest
from playwright.sync_api import expect

from games.registry import all_games
from tests.support.browser import tap
from tests.support.factories import StudentFactory
from tests.support.launching import until
from tests.support.lessons import start_lesson

FIRST_MOVE = "[data-move]:not(form) >> visible=true"
MOST_RESTYLED = 30
# A browser animates these off the page's thread. Any other keeps a tap waiting behind every frame.
CHEAP_TO_ANIMATE = {"opacity", "filter", "transform", "translate", "scale", "rotate"}
ANIMATED = """() => [...document.styleSheets].filter(({ href }) => !href.includes("/vendor/"))
  .flatMap((sheet) => [...sheet.cssRules]).filter((rule) => rule instanceof CSSKeyframesRule)
  .flatMap((rule) => [...rule.cssRules]).flatMap((frame) => [...frame.style])"""


def sit(people, student, game):
    session = start_lesson(student.classroom, [student, StudentFactory(classroom=student.classroom)], game)
    return people.player(student, f"/play/{session.pk}/", has_touch=True, reduced_motion="reduce")


def restyled_by(people, page, script):
    people.browser.start_tracing(page=page, categories=["devtools.timeline"])
    page.evaluate(
        f"""() => {{
          document.body.offsetHeight;
          console.timeStamp("from");
          {script};
          document.body.offsetHeight;
          console.timeStamp("to");
        }}"""
    )
    events = json.loads(people.browser.stop_tracing())["traceEvents"]
    began, ended = sorted(each["ts"] for each in events if each["name"] == "TimeStamp")
    passes = [each for each in events if each["name"] == "UpdateLayoutTree" and began <= each["ts"] <= ended]
    return sum(each["args"]["elementCount"] for each in passes)


@pytest.mark.parametrize("game", list(all_games()))
def test_a_change_beside_the_board_restyles_little_and_a_tap_shows_before_it_is_answered(
    people, student, same_games, game
):
    page = sit(people, student, game)
    change = """
        swapInto(document.getElementById("part-x-log"), '<ol class="log"><li>A move</li></ol>');
        swapInto(document.getElementById("part-x-banner"), '<p class="verdict"><b>A word</b></p>');"""
    assert 0 < restyled_by(people, page, change) <= MOST_RESTYLED
    assert {"opacity"} <= set(page.evaluate(ANIMATED)) <= CHEAP_TO_ANIMATE

    page.evaluate("WebSocket.prototype.send = window.fetch = () => new Promise(() => {}); null")
    control = page.locator(FIRST_MOVE).first
    tap(control)
    expect(control).to_have_css("opacity", "0.6")


@pytest.mark.parametrize("game", list(all_games()))
def test_a_covered_board_is_out_of_reach_and_comes_back_with_little_work(people, student, same_games, game):
    page, cover = sit(people, student, game), 'document.getElementById("part-x-cover")'
    first_move = page.locator(FIRST_MOVE).first.element_handle()
    words = page.inner_text(".uncovered").split()
    page.evaluate(f"""swapInto({cover}, '<section class="cover sheet">Why?</section>')""")
    assert words
    assert not page.inner_text(".uncovered").split()
    assert not first_move.evaluate("(move) => (move.focus(), move.matches(':focus') || isShown(move))")
    assert page.locator(".uncovered").bounding_box()["height"] == 0
    assert 0 < restyled_by(people, page, f'swapInto({cover}, "")') <= 2 * MOST_RESTYLED
    assert first_move.evaluate("isShown")


class Finger:
    """On the first move's control. It dates its own touches, so a slow machine does not spread them out."""

    def __init__(self, page):
        self.page, self.tools = page, page.context.new_cdp_session(page)
        self.control = page.locator(FIRST_MOVE).first
        self.control.scroll_into_view_if_needed()
        box = self.control.bounding_box()
        self.x, self.y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        page.evaluate("new Promise((still) => requestAnimationFrame(() => setTimeout(still, 500)))")
        page.evaluate(
            """() => {
              window.sent = [];
              live.submit = () => sent.push(event.isTrusted ? "by the browser's click" : "as it lifted");
            }"""
        )
        self.now = time.time()

    def touch(self, kind, after, up=0):
        self.now += after
        points = [] if kind == "touchEnd" else [{"x": self.x, "y": self.y - up}]
        self.tools.send(
            "Input.dispatchTouchEvent", {"type": kind, "touchPoints": points, "timestamp": self.now}
        )

    def tap(self, after):
        self.touch("touchStart", after)
        self.touch("touchEnd", 0.05)

    def sent(self, at_least=0):
        until(lambda: self.page.evaluate("sent.length") >= at_least, "the tap")
        self.page.wait_for_timeout(300)  # a click of the browser's own would have come
        return self.page.evaluate("sent")


@pytest.fixture
def finger(people, student, same_games):
    return Finger(sit(people, student, "mystery"))


def test_a_tap_is_sent_once_as_the_finger_lifts_and_so_is_a_triple_tap(finger):
    finger.tap(after=0)
    finger.tap(after=0.25)
    finger.tap(after=0.25)
    assert finger.sent(1) == ["as it lifted"]
    finger.tap(after=0.25)  # tapping on and on gets through
    assert finger.sent(2) == ["as it lifted"] * 2


@pytest.mark.parametrize("on_the_control", [0, 1])
def test_two_fingers_make_no_tap(finger, on_the_control):
    points = [{"id": each, "x": finger.x, "y": finger.y + 150 * (each != on_the_control)} for each in (0, 1)]
    for kind, changed in (
        *(("touchStart", down) for down in (points[:1], points)),
        *(("touchEnd", [up]) for up in sorted(points, key=lambda point: -point["y"])),
    ):
        finger.tools.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": changed})
    assert finger.sent() == []


def test_a_control_dims_under_a_finger_and_is_itself_again_if_the_finger_scrolls(finger):
    finger.touch("touchStart", 0)
    expect(finger.control).to_have_css("opacity", "0.6")
    for up in (20, 40):
        finger.touch("touchMove", 0.02, up)
    finger.touch("touchEnd", 0.02)
    expect(finger.control).to_have_css("opacity", "1")
    assert finger.sent() == []


def test_a_tap_is_not_sent_through_a_sign_that_came_up_under_the_finger(finger):
    finger.touch("touchStart", 0)
    finger.page.evaluate("document.getElementById('turn-sign').hidden = false")
    finger.touch("touchEnd", 0.05)
    assert finger.sent() == []


def test_a_finger_that_lands_on_a_moving_page_is_left_to_the_browser(finger):
    finger.page.evaluate("document.dispatchEvent(new Event('scroll'))")
    finger.tap(after=0)
    assert finger.sent(1) == ["by the browser's click"]
