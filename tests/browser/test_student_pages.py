"""What surrounds every game on a student's page: covers, celebrations and private settings."""

from datetime import timedelta

import pytest
from django.utils import timezone
from playwright.sync_api import expect

from classroom.models import Answer, Prompt
from classroom.sessions import running
from games.registry import all_games
from reports.updating import catch_up
from tests.support.browser import LAPTOP, assert_accessible
from tests.support.factories import AnswerFactory, SessionFactory, StudentFactory
from tests.support.lessons import control, seated, start_lesson, table_of, to_a_question, to_a_turn

ZOOMED_LAPTOP = {"width": 683, "height": 384}  # 1366 by 768 at 200%
SMALL_PHONE = {"width": 320, "height": 568}
VOICES = """
    window.spoken = [];
    window.voices = [{name: "online", lang: "en-GB", localService: false}];
    window.SpeechSynthesisUtterance = function (text) { this.text = text; };
    speechSynthesis.speak = ({text}) => spoken.push(text);
    speechSynthesis.getVoices = () => voices;
"""


def sit_down(people, student, session, script="", **options):
    return people.player(student, f"/play/{session.pk}/", script, **options)


def answer(page, right):
    page.wait_for_selector("[data-cover=prompt]")
    card = Prompt.objects.get().card
    if not right:
        page.get_by_role("button", name="I don't know").click()
    elif card["options"]:
        reply = next(option for option in card["options"] if option in card["correct"])
        page.get_by_role("button", name=reply, exact=True).click()
    else:
        page.keyboard.type(card["correct"][0] + "\n")
    page.wait_for_selector("[data-cover=feedback]")


def assert_fits_and_is_accessible(page):
    assert_accessible(page)
    before = page.viewport_size
    for viewport in (ZOOMED_LAPTOP, SMALL_PHONE):
        page.set_viewport_size(viewport)
        assert page.evaluate("document.documentElement.scrollWidth") <= viewport["width"]
    page.set_viewport_size(before)


@pytest.mark.parametrize("game", all_games())
def test_a_turn_its_covers_and_the_result_suit_large_text_and_zoom(people, as_teacher, classroom, game):
    session, seats = seated(classroom, game, 1, 1)
    classroom.students.update(large_text=True, read_aloud=True)
    playing, waiting = (
        sit_down(people, tab.student, session, color_scheme="dark") for tab in to_a_turn(session, seats)
    )
    assert playing.evaluate("getComputedStyle(document.documentElement).fontSize") == "20px"
    assert_fits_and_is_accessible(playing)
    waiting.get_by_role("button", name="Quick question").click()
    expect(waiting.locator("[data-cover=prompt]")).to_be_visible()
    expect(waiting.locator(".game")).to_be_hidden()
    assert_fits_and_is_accessible(waiting)
    control(as_teacher, session, "pause")
    expect(waiting.get_by_role("heading", name="Paused")).to_be_visible()
    assert_fits_and_is_accessible(waiting)
    with running.locked(session) as locked:
        running.end(locked)
    expect(waiting.get_by_text("That is the end")).to_be_visible()
    assert_fits_and_is_accessible(waiting)
    waiting.goto(f"/games/{game}/")
    assert waiting.evaluate("getComputedStyle(document.documentElement).fontSize") == "20px"


def test_a_tap_or_a_key_meant_for_a_prompt_does_not_answer_the_card_that_replaces_it(people, classroom):
    session, seats = seated(classroom, "mystery", 1, 1)
    (first,) = to_a_question(session, seats)
    (second,) = next(seat for seat in seats if seat[0] is not first)
    page = sit_down(people, second.student, session, reduced_motion="reduce")
    page.get_by_role("button", name="Quick question").click()
    page.wait_for_selector("[data-cover=prompt]")
    page.evaluate(
        "() => { window.setTimeout = () => 0; }"
    )  # so that the sign stays up, however slow the test
    first.reply("")
    page.wait_for_selector(".bar.yours")
    page.evaluate("document.querySelector('[data-grace]')?.setAttribute('data-due', 1)")  # its time runs out
    page.wait_for_selector("[data-cover=question]")

    unsure = page.get_by_role("button", name="I don't know")
    box = unsure.bounding_box()
    page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    unsure.press("Enter")
    expect(page.locator("#turn-sign")).to_be_visible()
    assert page.evaluate("live.outbox.length") == 0
    assert not Answer.objects.filter(student=second.student).exists()


@pytest.mark.parametrize(("motion", "confetti"), [("no-preference", True), ("reduce", False)])
def test_five_in_a_row_are_celebrated_and_a_miss_starts_again(people, student, motion, confetti):
    page = people.student(student, reduced_motion=motion)
    page.get_by_role("button", name="Practise").click()
    page.get_by_role("button", name="Start").click()
    page.evaluate("() => { Element.prototype.animate = () => ({}); }")  # so that confetti stays
    streaks = []
    for right in (True, True, False, True, True, True, True, True):
        assert page.locator(".confetti").count() == 0
        answer(page, right)
        streaks.append(page.locator(".streak").text_content()[:1])
        page.get_by_role("button", name="Next question").press("Enter")
    assert streaks == ["", "2", "", "", "2", "3", "4", "5"]
    page.evaluate("new Promise((done) => requestAnimationFrame(() => setTimeout(done)))")
    assert bool(page.locator(".confetti").count()) == confetti


def test_a_student_turns_a_card_over_and_reviews_a_fading_one(people, student):
    long_ago = timezone.now() - timedelta(days=90)
    for number, at in [(3, long_ago), (26, long_ago), (26, timezone.now()), (79, timezone.now())]:
        AnswerFactory(student=student, element=number, answered_at=at)
    catch_up(student.classroom_id)
    SessionFactory.create_batch(4, classroom=student.classroom, kind="homework", status="running", target=5)
    page = people.student(student, viewport=LAPTOP, color_scheme="dark")
    assert_accessible(page)
    page.get_by_role("link", name="Card 79, 1 star").click()
    expect(page.get_by_role("heading", name="Gold")).to_be_visible()
    page.get_by_role("link", name="All your cards").click()
    expect(page.locator(".element-card h2")).to_have_text(["Iron", "Gold"])
    assert_accessible(page)
    page.get_by_role("button", name="Review it").click()
    page.get_by_role("button", name="Start").click()
    answer(page, True)
    expect(page.locator(".card-news")).to_contain_text("Your card grew: Lithium!")


def test_a_turn_is_read_aloud_once_the_device_lists_a_voice_and_again_on_request(people, classroom):
    student = StudentFactory(classroom=classroom, read_aloud=True)
    session = start_lesson(classroom, [student, StudentFactory(classroom=classroom)], "mystery")
    page = sit_down(people, student, session, VOICES)
    page.get_by_role("button", name="Read it to me").click()
    expect(page.locator("#toast")).to_contain_text("no English voice")
    assert page.evaluate("spoken") == []
    page.evaluate("""() => {
        voices.push({name: "local", lang: "en-GB", localService: true});
        speechSynthesis.dispatchEvent(new Event("voiceschanged"));
    }""")
    page.get_by_role("button", name="Read it to me").click()
    assert ["Highest roll starts" in text for text in page.evaluate("spoken")] == [True, True]


def test_extra_time_and_fewer_options_reach_only_the_student_who_has_them(people, classroom):
    ada = StudentFactory(classroom=classroom, pace=2, fewer_options=True)
    bo = StudentFactory(classroom=classroom)
    fields = {"answer_format": "options", "properties": ["symbol"]}
    session = start_lesson(
        classroom, [ada, bo, StudentFactory(classroom=classroom)], "periodic", pace=1, fields=fields
    )
    ada_due, bo_due, _ = (pending.due for pending in table_of(session).turns.pending)
    assert ada_due - bo_due == pytest.approx(45)  # the 45 s for choosing an agenda, once more
    for student, options in ((ada, 2), (bo, 4)):
        page = sit_down(people, student, session)
        page.locator(".pt-hand button").first.click()
        page.get_by_role("button", name="Quick question").click()
        expect(page.locator(".option")).to_have_count(options)


def test_escape_or_a_tap_elsewhere_closes_the_menu(people, classroom):
    session, seats = seated(classroom, "mystery", 1, 1)
    page = sit_down(people, seats[0][0].student, session)
    menu, sound = page.get_by_label("Menu"), page.get_by_label("Sound")
    menu.click()
    sound.check()
    sound.press("Escape")
    expect(sound).to_be_hidden()
    expect(menu).to_be_focused()
    menu.click()
    page.locator(".bar .seat").click()
    expect(sound).to_be_hidden()


def test_an_unreadable_reply_stays_in_the_box_for_one_more_try(people, classroom, student):
    fields = {"answer_format": "typed", "properties": ["ion_charge"], "elements": [12]}
    homework = SessionFactory(classroom=classroom, kind="homework", status="running", **fields)
    page = sit_down(people, student, homework)
    page.locator("[data-act=quiz]").first.click()
    page.get_by_role("textbox").fill("2")
    page.clock.set_fixed_time(page.evaluate("Date.now()") / 1000)
    page.keyboard.press("Enter")
    expect(page.locator(".cover")).to_contain_text("Type it like this")
    expect(page.get_by_role("textbox")).to_be_focused()
    expect(page.locator("#stage[data-busy]")).to_have_count(0)
    page.keyboard.press("Enter")  # the second half of a double press
    page.reload()
    expect(page.get_by_role("textbox")).to_have_value("2")
    assert_accessible(page)
    page.get_by_role("textbox").fill("2 plus")
    page.keyboard.press("Enter")
    expect(page.get_by_text("Right!").first).to_be_visible()
    assert list(Answer.objects.values_list("reply", "right")) == [("2 plus", True)]
