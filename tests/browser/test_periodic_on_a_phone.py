"""At 360 by 640, whatever Periodic Trends wants next is in view and is as big as a finger."""

from dataclasses import replace

import pytest
from playwright.sync_api import expect

from games import turns
from games.engine import Dice, Strength
from games.engine.codec import to_json
from games.models import Table
from games.periodic.cards import GREEN
from games.periodic.engine import ENGINE
from games.periodic.moves import Collect, Glide, Spend
from games.periodic.state import Award
from tests.games.periodic.games import AWARDS, beginner_game, periodic_game, with_position
from tests.support.browser import SMALL_PHONE, assert_accessible, tap
from tests.support.factories import StudentFactory
from tests.support.lessons import start_lesson, table_of

UNDER_A_FINGER = """node => {
    const {x, y, width, height, right, bottom} = node.getBoundingClientRect();
    const seen = x >= 0 && y >= 0 && right <= innerWidth && bottom <= innerHeight;
    const uncovered = node.contains(document.elementFromPoint(x + width / 2, y + height / 2));
    return {seen, uncovered, big: Math.round(Math.min(width, height)) >= 44, scrolled: scrollY > 0};
}"""


def sit_down(people, student, session):
    return people.player(
        student, f"/play/{session.pk}/", viewport=SMALL_PHONE, reduced_motion="reduce", has_touch=True
    )


def table_with(classroom, students, game, **settings):
    session = start_lesson(classroom, students, "periodic", 2, fields={"rules": "catalysts"}, **settings)
    Table.objects.update(state=to_json(replace(game, catalysts=game.catalysts or (0, 0))))
    return session


def assert_to_hand(target):
    expect(target.page.locator("#turn-sign")).to_be_hidden()
    found = target.evaluate(UNDER_A_FINGER)
    assert found == {"seen": True, "uncovered": True, "big": True, "scrolled": False}, target


def press(target):
    assert_to_hand(target)
    tap(target)
    target.page.wait_for_selector("#stage:not([data-busy])")


def test_a_newcomer_scores_by_tapping_what_glows_while_a_classmate_moves(people, classroom, student):
    other = StudentFactory(classroom=classroom)
    session = table_with(classroom, [student, other], beginner_game(2), length="beginner")
    page = sit_down(people, student, session)
    glowing = page.locator(".pt-glow")
    expect(page.locator(".pt-hint")).to_contain_text("tap the glowing trend")
    press(glowing)
    press(glowing)
    classmate = sit_down(people, other, session)
    for _ in range(3):
        press(classmate.locator(".pt-glow"))
    expect(page.locator(".pt-race > span").last).not_to_have_text("▲0")
    expect(page.locator(".pt-then")).to_contain_text("tap Go")
    assert_accessible(page)
    press(glowing)
    table = table_of(session)
    assert (table.state.position.opening, min(table.result.scores) >= 3) == ((), True)


@pytest.mark.parametrize("large_text", [False, True])
def test_a_turn_with_every_award_a_catalyst_and_the_longest_move(people, classroom, large_text):
    students = StudentFactory.create_batch(2, classroom=classroom, large_text=large_text)
    game = with_position(periodic_game(2, flask="Ne", awards=(*AWARDS, Award(GREEN))), ends_at=2)
    page = sit_down(people, students[0], table_with(classroom, students, replace(game, catalysts=(1, 0))))
    expect(page.get_by_text("Last round")).to_be_in_viewport(ratio=1)
    for target in page.locator(".pt-trend, .pt-controls :is(label, summary)").all():
        assert_to_hand(target)
    press(page.locator(".pt-trend:has([value=radius])"))
    assert page.locator(".pt-spaces button").count() > 30
    press(page.locator(".pt-spaces button").first)
    assert_to_hand(page.locator("[data-way=collect]"))
    press(page.locator("[data-way=spend]"))
    page.locator(".pt-choice, .pt-end").first.wait_for()
    if page.locator(".pt-choice").count():
        press(page.locator(".pt-choice").first)
    assert_to_hand(page.locator("button.catalyst").first)
    assert_to_hand(page.locator(".pt-end"))
    expect(page.locator(".pt-news")).to_be_in_viewport(ratio=1)


def test_a_whole_beginner_game_needs_no_scrolling(people, classroom, student, monkeypatch):
    monkeypatch.setattr(turns, "COMPUTER_SECONDS", 0)
    session = start_lesson(
        classroom, [student], "periodic", 2, fields={"elements": [*range(1, 21)]}, length="beginner"
    )
    page, dice = sit_down(people, student, session), Dice("student")
    while True:
        page.wait_for_selector("#stage:not([data-busy]) :is(.pt-hint.now, .pt-sheet)")
        if (table := table_of(session)).finished:
            break
        page.wait_for_selector(f"[data-decision='{table.turns.pending_for(0).number}']")
        move = ENGINE.computer_move(table.view(0), Strength.HARD, dice)
        taps = [".pt-end"]
        if isinstance(move, Spend | Collect | Glide):
            ways = f"[data-way={move.kind}]", "[data-way]"  # a way that only loses energy is not offered
            taps = [f".pt-trend:has([value={move.trend}])", f".pt-spaces [data-to='{move.to}']"]
            taps.append(next(way for way in ways if page.locator(way).count()))
        for selector in taps:
            assert_to_hand(page.locator(selector))
            page.click(selector)
    expect(page.locator(".pt-sheet")).not_to_contain_text("Academic")
    assert table.state.position.turn == 16
