import re

import pytest
from playwright.sync_api import expect

from classroom.models import Answer
from classroom.sessions import running
from games.chemistry.elements import element
from games.elchemy.engine import ENGINE
from games.elchemy.moves import FIELDS
from games.engine import Dice, Strength
from games.engine.codec import to_json
from games.models import Table
from tests.games.elchemy.tables import hand, match_with, scores
from tests.support.browser import LAPTOP, PHONE, assert_accessible
from tests.support.factories import StudentFactory
from tests.support.lessons import place, start_lesson, table_of


@pytest.fixture
def sit(people, classroom):
    """Seats two students at a match arranged by the test, one on a phone and one on a laptop."""

    def sit(match, names=("Ada", "Jo"), **fields):
        # No element's symbol is their initial.
        students = [
            StudentFactory(classroom=classroom, given=name, family="Quill", **fields) for name in names
        ]
        session = start_lesson(classroom, students, "elchemy")
        Table.objects.filter(pk=table_of(session).pk).update(state=to_json(match))
        pages = [
            people.player(student, f"/play/{session.pk}/", viewport=viewport, reduced_motion="reduce")
            for student, viewport in zip(students, (PHONE, LAPTOP), strict=True)
        ]
        return session, pages

    return sit


def wait_for(page, stage):
    page.wait_for_selector(f"#stage:not([data-busy]) .ec-banner[data-stage={stage}]", state="attached")


def tap_out(page, move, open_cards):
    if move.kind == "ask":
        page.check(f".ec-picker [value={move.element}]")
        page.click(f".ec-targets [value='{move.target}']")
    elif move.kind == "lay":
        for symbol in move.cards:
            page.check(f"#ec-{symbol}")
        for trait in () if open_cards else move.declared:
            if trait.property == "group":
                page.select_option("#ec-group", trait.value)
            else:
                page.check(f"#ec-{FIELDS[trait.property]}-{trait.value}")
        page.check("#ec-call")
        page.get_by_role("button", name="Lay set").click()
    else:
        page.click(".ec-done button:visible")
    page.wait_for_selector("#stage:not([data-busy])")


def cards_named_in(html, cards):
    """The picker lists the whole deck, and the server draws it alike whatever is held. °C is no card."""
    words = set(re.findall(r"[\w°]+", re.sub(r"ec-picker.*?</div>", "", html, flags=re.DOTALL)))
    return {card for card in cards if {element(card).symbol, element(card).name} & words}


@pytest.mark.parametrize("open_cards", [False, True])
def test_a_whole_deal_is_played_and_no_page_ever_holds_another_players_hand(sit, open_cards):
    settings = ENGINE.settings_type(open_cards=open_cards, deals=1)
    session, pages = sit(ENGINE.setup(settings, tuple(range(1, 21)), 2, "browser").state)
    dice = Dice("players")
    while not (table := table_of(session)).finished:
        for seat, page in enumerate(pages):
            view = table.view(seat)
            wait_for(page, view.stage)
            expect(page.locator(".ec-hand input")).to_have_count(len(view.hand))
            secret = set(table.view(1 - seat).hand) - {asked.card for asked in view.asks}
            assert cards_named_in(page.content(), {*secret, *view.hand}) == set(view.hand)
            assert cards_named_in(" ".join(page.received), secret) == set()
        seat = ENGINE.to_act(table.state)[0].seat
        tap_out(pages[seat], ENGINE.computer_move(table.view(seat), Strength.HARD, dice), open_cards)

    assert all(any("ec-hand" in frame for frame in page.received) for page in pages)
    laid, ranked = table.state.deal.sets, sorted(table.result.scores, reverse=True)
    assert laid
    for page in pages:
        expect(page.locator(".ec-set")).to_have_count(len(laid))
        expect(page.locator(".ec-scoreboard td:last-child")).to_have_text(list(map(str, ranked)))
    assert_accessible(pages[0])
    declarations = 0 if open_cards else sum(len(each.declared) for each in laid)
    assert (
        list(Answer.objects.values_list("purpose", "right", "label"))
        == [("claim", True, "recall")] * declarations
    )


def tab_to(page, selector):
    for _ in range(40):
        if page.evaluate("selector => document.activeElement.matches(selector)", selector):
            return
        page.keyboard.press("Tab")
    pytest.fail(f"Tab never reaches {selector}")


def press(page, selector, *keys):
    tab_to(page, selector)
    for key in keys:
        page.keyboard.press(key)


def test_turns_are_played_by_keyboard_alone(sit):
    session, (ada, jo) = sit(match_with("C N O H Fe", "F Na Li K Br", centre="Kr Ar He Ne", opening=True))
    for page in (jo, ada):
        press(page, ".ec-done button", "Enter")
    wait_for(ada, "asking")
    assert_accessible(ada)

    press(ada, "#ec-element", *"fluo", "Enter", "Enter")
    expect(ada.locator(".ec-banner")).to_contain_text("You took Fluorine from Jo")
    for symbol in ("C", "N", "O", "F"):
        press(ada, f"#ec-{symbol}", "Space")
    press(ada, "[name=period]", "ArrowRight", "ArrowRight")
    press(ada, "[name=block]", "ArrowRight", "ArrowRight")
    press(ada, "#ec-call", "Enter")
    assert_accessible(ada)
    press(ada, "#ec-lay [type=submit]", "Enter")
    for page in (ada, jo):
        expect(page.locator(".ec-banner h2")).to_have_text("El-Chemy! +4")
    assert_accessible(jo)

    press(ada, ".ec-picker input", "Space", "Tab", "Enter")
    expect(ada.locator(".ec-banner")).to_contain_text("Jo had no Argon. You drew Krypton.")
    press(ada, ".ec-done button", "Enter")
    wait_for(jo, "asking")
    match = table_of(session).state
    assert (scores(match), hand(match, 0)) == ((4, 0), {"H", "Fe", "Kr"})


def test_choices_outlast_a_refusal_and_anothers_move_but_the_call_is_made_afresh_for_each_set(sit):
    session, (ada, jo) = sit(match_with("C N O F H Li Na K Fe", "He Ne", opening=True, open_cards=True))
    for control in ("C", "N", "O", "call"):
        ada.check(f"#ec-{control}")
    ada.get_by_role("button", name="Lay set").click()
    expect(ada.locator("#toast")).to_have_text("A set is four cards, and you chose 3.")
    jo.get_by_role("button", name="Ready").click()
    expect(ada.locator(".ec-players .due")).to_have_count(1)
    ada.check("#ec-F")
    assert_accessible(ada)
    ada.get_by_role("button", name="Lay set").click()
    expect(ada.locator(".ec-banner h2")).to_have_text("El-Chemy! +6")

    for symbol in ("H", "Li", "Na", "K"):
        ada.check(f"#ec-{symbol}")
    ada.get_by_role("button", name="Lay set").click()
    expect(ada.locator(".ec-banner h2")).to_have_text("Oops, no call!")
    assert scores(table_of(session).state) == (6, 0)


def test_a_player_is_not_offered_their_own_seat_after_a_latecomer_joins_it(sit, as_teacher, classroom):
    session, (ada, _) = sit(match_with("C N O F H Li Na K Fe", "He Ne"))
    wait_for(ada, "asking")
    late = StudentFactory(classroom=classroom, given="Kim")
    place(as_teacher, session, late, seat=session.participants.get(student__given="Ada").seat_id)
    expect(ada.locator(".ec-targets")).to_contain_text("Kim")
    expect(ada.locator(".ec-targets button:visible")).to_have_text([re.compile("Ask Jo")])


def test_large_text_and_a_long_name_do_not_make_a_phone_scroll_sideways(sit):
    match = match_with("C N O F H", "Na Li")
    session, (ada, _) = sit(match, ("Wolfeschlegelsteinhausen", "Jo"), large_text=True)
    width = "document.documentElement.scrollWidth"
    for symbol in ("C", "N", "O", "F"):
        ada.check(f"#ec-{symbol}")
    expect(ada.locator(".ec-chips.period")).to_be_visible()
    assert ada.evaluate(width) == PHONE["width"]
    for control in ("period-2", "call"):
        ada.check(f"#ec-{control}")
    ada.get_by_role("button", name="Lay set").click()
    expect(ada.locator(".ec-set")).to_have_count(1)
    with running.locked(session) as locked:
        running.end(locked)
    expect(ada.locator(".ec-banner h2")).to_contain_text("won!")
    assert ada.evaluate(width) == PHONE["width"]
