"""Every page of a session, for the teacher and for a student, checked with axe as it is used."""

import pytest
from playwright.sync_api import expect

from classroom.models import Answer, TeamQuestion
from games.registry import all_games
from tests.support.browser import assert_accessible
from tests.support.factories import AnswerFactory, StudentFactory
from tests.support.launching import until
from tests.support.lessons import start_lesson


def test_a_fourth_game_runs_from_the_lesson_form_to_its_end(fourth_game, people, teacher, classroom, student):
    desk, ada = people.teacher(teacher, f"/classes/{classroom.pk}/"), people.student(student)
    desk.get_by_role("button", name="Start a lesson").click()
    desk.get_by_label("Highest").check()
    desk.get_by_label("Tricks").fill("2")
    desk.get_by_role("button", name="Let students in").first.click()
    expect(ada.get_by_text("You're in, Ada!")).to_be_visible()
    expect(desk.get_by_text("1 of 1 connected")).to_be_visible()
    wall = people.teacher(teacher, f"{desk.url}projector/")
    expect(wall.get_by_role("listitem")).to_have_text(["Ada"])
    assert_accessible(ada)

    desk.get_by_role("button", name="Start the games").click()
    for left in (2, 1):
        expect(ada.locator(".highest-hand button:enabled")).to_have_count(left)
        ada.locator(".highest-hand button").first.click()
    expect(wall.locator(".table-tile")).to_contain_text("won!")
    assert_accessible(ada)
    ada.get_by_role("button", name="Play again").click()
    expect(ada.locator(".highest-hand button:enabled")).to_have_count(2)


@pytest.mark.parametrize("game", all_games())
def test_the_teacher_sees_a_game_on_the_dashboard_the_projector_and_up_close(
    people, teacher, classroom, game
):
    session = start_lesson(classroom, StudentFactory.create_batch(3, classroom=classroom), game)
    page = people.teacher(teacher, None, color_scheme="dark")
    for path in ("", "projector/", "tables/1/"):
        page.goto(f"/sessions/{session.pk}/{path}")
        expect(page.get_by_text("Waiting for").first).to_be_visible()
        if path != "projector/":  # it holds the same tiles as the dashboard
            assert_accessible(page)


def test_a_debrief_pauses_the_class_and_puts_missed_facts_on_the_wall(people, teacher, classroom, student):
    session = start_lesson(classroom, [student, StudentFactory(classroom=classroom)], "mystery")
    AnswerFactory.create_batch(2, student=student, session=session, right=False)
    desk = people.teacher(teacher, f"/sessions/{session.pk}/")
    wall, ada = people.teacher(teacher, f"{desk.url}projector/"), people.student(student)
    desk.get_by_role("button", name="Pause, and put these on the projector").click()
    expect(ada.get_by_role("heading", name="Eyes on your teacher")).to_be_visible()
    expect(ada.locator(".game")).to_have_count(0)
    wall.get_by_text("What is the symbol of sodium?").click()
    expect(wall.get_by_text("Na", exact=True)).to_be_visible()
    assert_accessible(ada)
    assert_accessible(wall)
    desk.get_by_role("button", name="Resume").click()
    expect(ada.locator(".game")).to_be_visible()

    desk.get_by_role("link", name="Ada Okafor").click()
    desk.get_by_label("Take them out").check()
    desk.get_by_role("button", name="Save").click()
    expect(ada.get_by_text("taken you out of this lesson")).to_be_visible()


def test_a_team_that_disagrees_sees_the_split_and_its_spokesperson_decides(people, classroom, student):
    bo, cy = (StudentFactory(classroom=classroom, given=name) for name in ("Bo", "Cy"))
    start_lesson(classroom, [[student, bo], cy], "mystery")
    ada_page, bo_page, cy_page = (people.student(each, reduced_motion="reduce") for each in (student, bo, cy))
    while not ada_page.locator("[data-cover=question]").count():
        for page in (ada_page, cy_page):
            moves = page.locator("#stage:not([data-busy]) :is(.roll, .targets [role=button]):visible")
            if page is cy_page and page.locator("[data-cover=question]").count():
                page.get_by_role("button", name="I don't know").click()
            elif moves.count():
                moves.first.click()
            page.wait_for_selector("#stage:not([data-busy])")
    assert_accessible(ada_page)
    card = TeamQuestion.objects.get(right=None).card
    right = next(option for option in card["options"] if option in card["correct"])
    wrong = next(option for option in card["options"] if option not in card["correct"])
    bo_page.get_by_role("button", name=right, exact=True).click()
    expect(bo_page.locator(".bar")).to_contain_text("Waiting for your team")
    ada_page.get_by_role("button", name=wrong, exact=True).click()

    expect(bo_page.get_by_text("Ada decides.", exact=True)).to_be_visible()
    ada_page.get_by_role("button", name=f"{right} 1 vote", exact=True).click()
    expect(bo_page.locator(".verdict")).to_contain_text("Right!")
    assert_accessible(bo_page)
    alone = Answer.objects.exclude(student=cy).order_by("number")
    assert [(answer.student, answer.right) for answer in alone] == [(bo, True), (student, False)]


def test_a_topic_that_is_chosen_before_the_last_has_been_drawn_takes_its_place(people, teacher, classroom):
    desk, held = people.teacher(teacher, f"/classes/{classroom.pk}/homework/"), []
    desk.route("**/homework/", lambda route: held.append(route), times=1)
    desk.locator("#units input:not(:checked)").first.check()
    until(lambda: desk.wait_for_timeout(10) or held, "the first request")
    desk.get_by_label("My own mix").check()
    expect(desk.get_by_role("heading", name="My own mix")).to_be_visible()


def test_a_student_does_homework_by_keyboard_and_the_teacher_sees_it(people, teacher, classroom, student):
    desk = people.teacher(teacher, f"/classes/{classroom.pk}/homework/")
    desk.get_by_label("My own mix").check()
    desk.get_by_label("Number of questions").fill("2")
    desk.get_by_label("Answers").select_option("options")
    desk.get_by_role("button", name="Set the homework").click()
    expect(desk.get_by_text("0 of 1 have done it")).to_be_visible()

    student.large_text = True
    student.save()
    ada = people.student(student)
    ada.get_by_role("button", name="Do it now").click()
    for _ in range(2):
        expect(ada.get_by_role("button", name="Start").or_(ada.get_by_text("Next question"))).to_be_focused()
        ada.keyboard.press("Enter")
        expect(ada.locator(".question")).to_be_focused()
        assert_accessible(ada)
        ada.keyboard.press("Tab")
        ada.keyboard.press("Enter")
    expect(ada.get_by_text("Homework done!", exact=True)).to_be_visible()
    expect(desk.get_by_text("1 of 1 have done it")).to_be_visible()
    assert_accessible(ada)


def test_questions_are_read_aloud_only_by_a_voice_on_the_device(people, student):
    student.read_aloud = True
    student.save()
    ada = people.student(student, None)
    ada.add_init_script("""
        window.spoken = [];
        window.SpeechSynthesisUtterance = function (text) { this.text = text; };
        speechSynthesis.speak = ({text, voice}) => spoken.push([voice.name, text]);
        speechSynthesis.getVoices = () => [
            {name: "online", lang: "en-GB", localService: false},
            {name: "local", lang: "en-GB", localService: true}];
    """)
    ada.goto("/me/")
    ada.get_by_role("button", name="Practise").click()
    ada.get_by_role("button", name="Start").click()
    question = ada.locator(".question").inner_text()
    ((voice, text),) = ada.evaluate("spoken.filter(([, text]) => text)")
    assert voice == "local"
    assert text.startswith(question)


def test_a_teacher_is_in_a_game_two_clicks_from_their_first_page(people, teacher):
    page = people.teacher(teacher)
    page.get_by_role("button", name="Try a game").click()
    page.get_by_role("button", name="Play Mystery Element", exact=True).click()
    page.get_by_role("button", name="Roll", exact=True).click()
    expect(page.locator(".log")).to_contain_text("Robo")


def test_a_teacher_pauses_and_resumes_with_one_key(people, teacher, classroom, student):
    session = start_lesson(classroom, [student], "elchemy")
    desk = people.teacher(teacher, f"/sessions/{session.pk}/")
    desk.get_by_role("button", name="Pause", exact=True).focus()
    for label in ("Resume", "Pause"):
        desk.keyboard.press("Enter")
        expect(desk.get_by_role("button", name=label, exact=True)).to_be_focused()
