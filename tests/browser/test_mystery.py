import json
import re
from dataclasses import replace

import pytest
from playwright.sync_api import expect

from classroom.models import TeamQuestion
from games.chemistry.elements import element
from games.engine import Dice, Strength
from games.engine.codec import to_json
from games.game import Scene
from games.models import Table
from games.mystery.engine import ENGINE
from games.mystery.game import fill
from games.mystery.state import Guess, Phase, Roll, Wait
from games.mystery.wording import sentence
from tests.support.browser import LAPTOP, SMALL_PHONE, assert_accessible
from tests.support.factories import StudentFactory
from tests.support.lessons import start_lesson, table_of

STAKES = {Phase.LEAVING: "leave the nucleus", Phase.BRIDGE: "cross the bridge", Phase.STEAL: "steal a clue"}

pytestmark = pytest.mark.usefixtures("same_games")


def sit_down(people, student, session, **options):
    return people.player(student, f"/play/{session.pk}/", reduced_motion="reduce", **options)


def tap(control):
    control.click()


def by_keyboard(control):
    page = control.page
    control.wait_for()
    for _ in range(30):
        if control.evaluate("control => control === document.activeElement"):
            return page.keyboard.press("Enter")
        page.keyboard.press("Tab")
    raise AssertionError(f"Tab never reached {control}")


def next_decision(session, pages):
    """Waits until the page of the next seat to act has caught up."""
    table = table_of(session)
    pending = table.turns.pending[0]
    page = pages[pending.decision.seat]
    page.wait_for_selector(f"#stage:not([data-busy]) [data-decision='{pending.number}']")
    return page, table.view(pending.decision.seat)


def act(page, view, press):
    """Plays as a good computer player would, and answers every card rightly."""
    decision = page.locator("[data-decision]").get_attribute("data-decision")
    if view.phase.is_question:
        page.wait_for_selector("[data-cover=question]")
        expect(page.locator(".mystery")).to_be_hidden()
        expect(page.locator(".stake")).to_contain_text(STAKES[view.phase])
        card = TeamQuestion.objects.get(decision=decision).card
        if card["options"]:
            right = next(option for option in card["options"] if option in card["correct"])
            press(page.get_by_role("button", name=right, exact=True))
        else:
            page.keyboard.type(card["correct"][0] + "\n")
    else:
        move = ENGINE.computer_move(view, Strength.HARD, Dice("student"))
        if isinstance(move, Guess):
            page.get_by_label("The element in the envelope").select_option(str(move.element))
            press(page.get_by_role("button", name="Name it"))
        elif isinstance(move, Roll | Wait):
            press(page.get_by_role("button", name=move.kind.capitalize(), exact=True))
        else:
            press(page.locator(f"[data-move='{to_json(move)}']"))
    page.wait_for_selector(f"[data-decision='{decision}']", state="detached")


def words(clue):
    return fill(sentence(clue), Scene(None, None, ()))


def pushed_about_the_game(page):
    """Question cards and their feedback may name any element, so they are left out."""
    parts = (part for frame in page.received for part in json.loads(frame).get("parts", {}).items())
    return " ".join(html for name, html in parts if name not in ("x-cover", "x-banner"))


def test_two_students_play_a_whole_game_and_no_secret_reaches_them_early(people, classroom, student):
    rival = StudentFactory(classroom=classroom, given="<b>Al</b>")
    session = start_lesson(classroom, [student, rival], "mystery")
    pages = [sit_down(people, student, session), sit_down(people, rival, session, viewport=LAPTOP)]
    envelope = element(table_of(session).state.envelope)
    checked = set()

    while not table_of(session).finished:
        page, view = next_decision(session, pages)
        state = table_of(session).state
        sent = re.sub(r"</?span[^>]*>", "", " ".join(page.received) + page.content())
        assert [words(clue) in sent for clue in state.clues] == [clue in view.seen for clue in state.clues]
        assert not re.search(rf"(?i:{envelope.name})|\b{envelope.symbol}\b", pushed_about_the_game(page))
        if view.phase in (Phase.MOVE, Phase.ARRIVED) and view.hand and view.phase not in checked:
            checked.add(view.phase)
            assert_accessible(page)
        if view.phase == Phase.ARRIVED:
            page.locator(f"[data-mark='{next(n for n in view.elements if n != envelope.number)}']").click()
            expect(page.locator("optgroup[label='Crossed off'] option")).to_have_count(1)
        act(page, view, tap)

    (winner,) = table_of(session).result.winners
    assert checked == {Phase.MOVE, Phase.ARRIVED}
    for page in pages:
        expect(page.get_by_role("heading", name=f"It was {envelope.name}!")).to_be_visible()
        assert envelope.name in pushed_about_the_game(page)
        expect(page.locator(".replay").nth(1)).to_contain_text("<b>Al</b>")

    page = pages[winner]
    by_clues, by_team = page.locator(".mini").all()
    expect(page.locator(".winners")).to_contain_text("You win!")
    expect(by_clues.locator(":not(.gone)")).to_have_text([envelope.symbol])
    expect(by_team.locator(".gone")).to_have_count(1)
    first_clue = page.locator(".replay[open] button").first
    first_clue.click()
    expect(first_clue).to_contain_text(f"{by_clues.locator(':not(.gone)').count()} left")
    page.emulate_media(color_scheme="dark")
    assert_accessible(page)


def test_on_a_phone_a_new_clue_brings_up_the_table_and_the_next_turn_the_board(people, classroom, student):
    other = StudentFactory(classroom=classroom)
    session = start_lesson(classroom, [student, other], "mystery")
    pages = [sit_down(people, each, session) for each in (student, other)]
    while not any(team.hand for team in table_of(session).state.teams):
        page, view = next_decision(session, pages)
        act(page, view, tap)
    for selector in (".clues li", "[data-mark='30']"):
        expect(page.locator(selector)).to_be_in_viewport(ratio=1)
    while (due := next_decision(session, pages))[0] is not page:
        act(*due, tap)
    expect(page.get_by_role("button", name="Roll", exact=True)).to_be_in_viewport(ratio=1)


def test_on_a_small_phone_cells_fit_a_finger_and_the_bridges_out_of_the_nucleus_are_in_view(
    people, classroom, student
):
    other = StudentFactory(classroom=classroom)
    session = start_lesson(classroom, [student, other], "mystery", fields={"rules": "catalysts"})
    state = table_of(session).state.with_team(0, has_left=True)
    Table.objects.update(state=to_json(replace(state, phase=Phase.NUCLEUS, seat=0)))
    page = sit_down(people, student, session, viewport=SMALL_PHONE)
    expect(page.locator(".targets .reach")).to_have_count(4)
    for target in page.locator(".targets .reach, .guess button").all():
        expect(target).to_be_in_viewport(ratio=0.99)
    sides = "cells => cells.flatMap(cell => [cell.offsetWidth, cell.offsetHeight])"
    assert min(page.locator("[data-mark], [data-line^=p]").evaluate_all(sides)) >= 44
    assert page.evaluate("document.documentElement.scrollWidth") == SMALL_PHONE["width"]
    caption, cell = (page.locator(each).last.bounding_box() for each in (".caption", "[data-mark='30']"))
    assert cell["y"] < caption["y"] < cell["y"] + cell["height"]


def test_turns_are_played_and_elements_crossed_off_by_keyboard_alone(people, classroom, student):
    other = StudentFactory(classroom=classroom)
    session = start_lesson(classroom, [student, other], "mystery")
    pages = [sit_down(people, each, session) for each in (student, other)]
    while table_of(session).state.turns <= 6:
        act(*next_decision(session, pages), by_keyboard)
    assert all(team.has_left for team in table_of(session).state.teams)

    page = pages[0]
    by_keyboard(page.locator("[data-mark='1']"))
    for key in ["ArrowDown", "ArrowRight", "Space", "ArrowUp", "Enter"]:
        page.keyboard.press(key)
    # Hydrogen, then beryllium, then the heading of group 2.
    crossed = [re.compile(rf"\d{symbol}\d") for symbol in ("H", "Be", "Mg", "Ca")]
    expect(page.locator("[aria-pressed=true]")).to_have_text(crossed)
    expect(page.get_by_text("32 left")).to_be_visible()
    page.wait_for_selector("[data-marks='1 4 12 20']", state="attached")
    expect(pages[1].locator("[aria-pressed=true]")).to_have_count(0)
