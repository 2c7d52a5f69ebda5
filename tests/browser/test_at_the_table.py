"""The game round a question, and the next action on a small phone."""

from dataclasses import replace

import pytest
from playwright.sync_api import expect

from classroom.models import Answer
from games.chemistry.cards import Card
from games.engine.codec import to_json
from games.models import Table
from games.mystery.state import Guess, Phase
from tests.games.elchemy.tables import hand, match_with
from tests.support.browser import LAPTOP, SMALL_PHONE, assert_accessible, tap
from tests.support.cards import ask_only, calculation
from tests.support.lessons import play_until, seated, table_of, to_a_question, to_a_turn
from tests.support.pages import sensible_move

pytestmark = pytest.mark.usefixtures("same_games")
CATALYSTS = {"rules": "catalysts"}
# Those that are off the screen, too small for a finger, or under something else.
OUT_OF_REACH = """nodes => nodes.filter(node => {
    const {left, top, right, bottom, width, height} = node.getBoundingClientRect();
    const hit = document.elementFromPoint(left + width / 2, top + height / 2);
    const inView = left > -1 && top >= 52 && right < innerWidth + 1 && bottom < innerHeight + 1;
    return !(inView && Math.min(width, height) > 43.9 && node.contains(hit));
}).map(node => node.outerHTML)"""


def sit_down(people, tab):
    return people.player(tab.student, tab.path, viewport=SMALL_PHONE, has_touch=True, reduced_motion="reduce")


def arrange(session, state):
    Table.objects.filter(pk=table_of(session).pk).update(state=to_json(state))


def assert_in_reach(controls):
    expect(controls.first).to_be_visible()
    assert controls.evaluate_all(OUT_OF_REACH) == []


def test_moves_and_then_a_turn_arrive_round_an_answer_that_is_half_typed(people, classroom, monkeypatch):
    monkeypatch.setattr("classroom.sessions.grace.GRACE_SECONDS", 600)  # however slow the test
    ask_only(monkeypatch, Card("card:salt", "Which metal is in table salt?", ("sodium",)))
    session, seats = seated(classroom, "elchemy", 1, 1, 1, fields=CATALYSTS)
    mover, _ = to_a_turn(session, seats)
    last = (table_of(session).turns.pending[0].decision.seat + 2) % 3
    page = sit_down(people, seats[last][0])
    tap(page.get_by_role("button", name="Quick question"))
    box = page.get_by_role("textbox")
    expect(box).to_be_focused()
    page.keyboard.type("sod")
    place = box.bounding_box()

    play_until(session, seats, lambda table: table.turns.pending_for((last - 1) % 3))
    expect(page.locator(f".rivals li.seat-{(last - 1) % 3}")).to_contain_text("playing")
    expect(page.locator(".ticker li").first).to_contain_text(mover.student.given)
    for part in (".rivals", ".ticker", ".meter"):
        expect(page.locator(part)).to_be_in_viewport(ratio=1)
    play_until(session, seats, lambda table: table.turns.pending_for(last))
    expect(page.locator(".bar")).to_contain_text("Finish this one")
    expect(page.locator(".game")).to_be_hidden()
    assert box.bounding_box() == place
    assert_accessible(page)

    page.keyboard.type("ium\n")
    expect(page.locator(".verdict.right")).to_be_visible()
    assert Answer.objects.values_list("reply", "label").get(source="card:salt") == ("sodium", "recall")
    page.set_viewport_size(LAPTOP)
    card, rivals = (page.locator(part).bounding_box() for part in (".cover", ".rivals"))
    assert card["x"] + card["width"] < rivals["x"]
    assert card["width"] + rivals["width"] > 0.85 * LAPTOP["width"]
    page.evaluate("() => { window.setTimeout = () => 0; }")  # so that a sign would stay up
    page.get_by_role("button", name="Take my turn").last.click()
    expect(page.locator("#ec-ask")).to_be_visible()
    expect(page.locator("#turn-sign")).to_be_hidden()


@pytest.mark.parametrize("open_cards", [False, True])
def test_el_chemys_next_action_is_in_reach_with_a_big_hand(people, classroom, open_cards):
    session, seats = seated(classroom, "elchemy", 1, 1, 1, fields=CATALYSTS)
    to_a_turn(session, seats)
    play_until(session, seats, lambda table: table.turns.pending_for(0))
    match = match_with("P Mg Be K Cl S Si Al Ar Ne Na", "Ca Li", "N O", centre="H He", open_cards=open_cards)
    arrange(session, replace(match, catalysts=(1, 0, 0)))
    page = sit_down(people, seats[0][0])
    asking = page.locator("#ec-element, .ec-targets button:visible")
    assert_in_reach(asking)
    assert_in_reach(page.locator(".ec-picker label:visible").first)
    sizes = page.locator(":is(.ec-hand, .ec-picker) :is(small, i)")
    assert (
        min(sizes.evaluate_all("all => all.map(each => parseFloat(getComputedStyle(each).fontSize))")) >= 12
    )

    page.check("#ec-P")
    assert_in_reach(page.locator(".ec-buttons > *"))
    chips = [chip.bounding_box() for chip in page.locator(".ec-chips label").all()]
    assert all(min(chip["width"], chip["height"]) >= 44 for chip in chips)
    page.get_by_role("button", name="Cancel").click()
    for typed, then in (("calc", "Got it!"), ("hy", "No-Chemy!")):
        page.fill("#ec-element", typed)
        tap(asking.nth(1))
        expect(page.locator(".ec-banner h2")).to_have_text(then)
    assert "Ca" in hand(table_of(session).state, 0)
    assert_in_reach(page.locator("button.catalyst, .ec-done button:visible"))


def test_mysterys_next_action_is_in_reach_after_long_working_and_among_the_clues(
    people, classroom, monkeypatch
):
    ask_only(monkeypatch, calculation())
    session, seats = seated(classroom, "mystery", 1, 1, fields=CATALYSTS)
    (tab,) = to_a_question(session, seats)
    tab.reply(tab.right_reply())
    page = sit_down(people, tab)
    targets = page.locator(".targets [role=button]")
    assert_in_reach(targets)
    tap(targets.first)
    expect(targets).to_have_count(0)

    (other,) = next(seat for seat in seats if seat[0] is not tab)
    other.look().reply("")
    state = table_of(session).state
    arrange(
        session, replace(state.with_team(state.seat, space=9), phase=Phase.MOVE, roll=4, catalysts=(1, 1))
    )
    page.reload()
    expect(page.locator(".targets .aside").first).to_be_visible()
    assert_in_reach(page.locator(".targets .reach[r='26']"))

    arrange(session, replace(state.with_team(state.seat, space=0), phase=Phase.NUCLEUS))
    page.reload()
    assert_in_reach(page.locator(".guess > *, .now button"))
    page.locator("[data-mark='30']").evaluate("cell => cell.scrollIntoView({block: 'center'})")
    assert_in_reach(page.locator(".guess > *"))


def test_a_mystery_lost_while_reading_the_clues_shows_the_element_and_play_again(people, classroom):
    def about_to_win(table):
        decision = table.turns.pending[0].decision
        move = not decision.question and sensible_move(table, decision.seat, str(table.version))
        return decision.seat if isinstance(move, Guess) else None

    session, seats = seated(classroom, "mystery", 1, 1)
    winner = play_until(session, seats, about_to_win)
    page = sit_down(people, seats[1 - winner][0])
    page.locator(".elements button").last.scroll_into_view_if_needed()
    play_until(session, seats, lambda table: table.finished or None)
    expect(page.get_by_role("heading", name="It was")).to_be_in_viewport(ratio=1)
    again, bar = (page.locator(each).bounding_box() for each in ("[data-act=again]", ".bar"))
    assert again["y"] >= bar["height"]
