"""Periodic Trends in Chromium."""

import re

import pytest
from playwright.sync_api import expect

from games import turns
from games.chemistry.elements import element
from games.engine import Dice, Strength
from games.engine.codec import to_json
from games.models import Table
from games.periodic.board import MEMBERS, Trend
from games.periodic.cards import AGENDAS, BLUE, GREEN
from games.periodic.engine import ENGINE
from games.periodic.moves import Choose, EndTurn, Glide, Jump, Keep, Recharge, Spend
from tests.games.periodic.games import AWARDS, Z, periodic_game, player, with_cubes
from tests.support.browser import assert_accessible
from tests.support.factories import StudentFactory
from tests.support.lessons import start_lesson, table_of


@pytest.fixture(autouse=True)
def quick_computers(monkeypatch):
    monkeypatch.setattr(turns, "COMPUTER_SECONDS", 0)


def sit_down(people, student, session):
    return people.player(student, f"/play/{session.pk}/", reduced_motion="reduce")


def lesson_at(classroom, student, game):
    """A table of two students, set to a position in which the first is to move."""
    session = start_lesson(classroom, [student, StudentFactory(classroom=classroom)], "periodic")
    Table.objects.update(state=to_json(game))
    return session


def settled(page):
    page.wait_for_selector("#stage:not([data-busy])")


def tap_out(page, move):
    """Makes a move as a student would."""
    match move:
        case Keep():
            page.get_by_role("button", name=AGENDAS[move.agenda].title).click()
        case EndTurn():
            page.get_by_role("button", name="End turn").click()
        case Choose():
            page.click(f".pt-choice.pt-{move.colour}")
        case Recharge():
            page.click("#pt-recharge:not([open]) summary")
            page.select_option("[name=first]", move.first)
            page.select_option("[name=second]", move.second)
            page.get_by_role("button", name="Take it").click()
        case _:
            if isinstance(move, Jump):
                page.locator(
                    f"[value=jump][data-family='{element(move.to).family.replace(' ', '-')}']"
                ).first.check()
            else:
                page.check(f"[name=pt-trend][value={move.trend}]")
            page.get_by_role("button", name=f"{element(move.to).symbol}, {element(move.to).name}").click()
            page.click(f"[data-way={move.kind}]:visible")
    settled(page)


def test_a_whole_game_on_a_phone_never_holds_another_players_agenda(people, classroom, student):
    session = start_lesson(classroom, [student], "periodic", seats=2)
    dealt = table_of(session).state.hands
    page = sit_down(people, student, session)
    seen, dice = [], Dice("student")
    while True:
        page.wait_for_selector(".pt-hint.now, .pt-sheet")
        html, table = page.content(), table_of(session)
        if table.finished:
            break
        seen.append(html)
        tap_out(page, ENGINE.computer_move(table.view(0), Strength.HARD, dice))

    # The score sheet alone shows the agendas, and even that has only the objectives of the one kept.
    pushed = [frame for frame in page.received if "pt-sheet" not in frame]
    own = {each.text for key in dealt[0] for each in AGENDAS[key].objectives}
    secrets = [text for key in dealt[1] for text in (f'"{key}\\"', f'"{key}"', AGENDAS[key].title)]
    secrets += {each.text for key in dealt[1] for each in AGENDAS[key].objectives} - own
    assert len(pushed) > 20
    assert any(AGENDAS[table.state.hands[0][0]].title in frame for frame in pushed)
    assert [secret for secret in secrets if any(secret in text for text in seen + pushed)] == []

    totals = sorted(ENGINE.result(table.state).scores, reverse=True)
    expect(page.locator(".pt-sheet tfoot tr:first-child td")).to_have_text([str(total) for total in totals])
    for sheet, total in zip(page.locator(".pt-sheet tbody").all(), totals, strict=True):
        assert sum(map(int, sheet.locator("td").all_inner_texts())) == total
    assert_accessible(page)


def test_a_chosen_trend_lights_its_spaces_and_a_tap_near_one_chooses_it_but_does_not_move(
    people, classroom, student
):
    session = lesson_at(classroom, student, periodic_game(2, flask="N"))
    page = sit_down(people, student, session)
    page.click(f"[data-space='{Z['Fr']}']")
    expect(page.locator("#toast")).to_contain_text("First tap a trend")
    page.get_by_role("radio", name=Trend.IONIZATION_ENERGY.label).check()
    expect(page.locator(".pt-lights rect")).to_have_count(4)
    lit = page.locator(".pt-lights rect").evaluate_all("(lights) => lights.map((each) => +each.dataset.to)")
    assert sorted(lit) == [Z[symbol] for symbol in ("He", "O", "F", "Ne")]
    box = page.locator(f"[data-space='{Z['O']}']").bounding_box()
    page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2 + 18)  # on the row below
    expect(page.locator(".pt-spaces [aria-pressed=true]")).to_have_accessible_name("O, Oxygen")
    assert player(table_of(session).state).flask == Z["N"]
    page.get_by_role("button", name="Go to O collect 1").click()
    expect(page.locator(".pt-flask.mine .pt-symbol")).to_have_text("O")
    expect(page.locator(".pt-news")).to_contain_text("N 14.53 eV → O 13.62 eV")
    expect(page.locator(".pt-news")).to_contain_text("against the general trend")


def test_every_award_can_be_used_and_a_finished_goal_is_celebrated(people, classroom, student):
    game = with_cubes(periodic_game(2, awards=AWARDS), BLUE, 0, "Fe")
    session = lesson_at(classroom, student, game)
    page = sit_down(people, student, session)
    page.check("[name=pt-trend][value=number]")
    page.click("#pt-recharge summary")
    assert_accessible(page)
    page.click("#pt-recharge summary")
    for move in (
        Recharge(Trend.RADIUS, Trend.LESS_MASS),
        Spend(Trend.ATOMIC_NUMBER, Z["Ni"], green=True),
        Glide(Trend.ATOMIC_NUMBER, Z["Zn"]),
        Choose(GREEN),
        Jump(Z["Cr"]),
    ):
        tap_out(page, move)
    assert (player(table_of(session).state).awards, player(table_of(session).state).energy) == ((), 6)
    expect(page.locator(".pt-goal.pt-blue")).to_contain_text("Complete!")
    tap_out(page, EndTurn())
    expect(page.locator(".pt-news")).to_contain_text("claimed “Stainless steel” +9")
    assert_accessible(page)


def test_research_brings_a_question_on_that_element_once_the_turn_has_passed(people, classroom, student):
    page = sit_down(people, student, lesson_at(classroom, student, periodic_game(2, flask="Pd")))
    tap_out(page, Spend(Trend.ATOMIC_NUMBER, Z["Cd"]))  # beyond the session's own elements
    expect(page.locator(".cover")).to_have_count(0)
    expect(page.locator(".pt-hint")).to_contain_text("Your cube is on Cd!")
    expect(page.locator(".pt-race > span")).to_have_text(["●3", "▲0"])
    tap_out(page, EndTurn())
    page.get_by_role("button", name="Quick question").click()
    expect(page.locator(".cover[data-cover=prompt]")).to_contain_text(re.compile("[Cc]admium|Cd|48"))
    expect(page.locator(".pt-board")).to_be_hidden()


def press_until(page, key, selector):
    for _ in range(40):
        if page.evaluate("selector => document.activeElement.matches(selector)", selector):
            return
        page.keyboard.press(key)
    pytest.fail(f"{key} never reached {selector}")


def test_turns_can_be_played_by_keyboard_alone(people, classroom, student):
    session = start_lesson(classroom, [student], "periodic", seats=2)
    page = sit_down(people, student, session)
    assert_accessible(page)
    press_until(page, "Tab", ".pt-hand button")
    page.keyboard.press("Enter")
    for _ in range(2):
        page.wait_for_selector("#stage:not([data-busy]) [data-way=collect]", state="attached")
        press_until(page, "Tab", "[name=pt-trend]")
        page.keyboard.press("Space")
        press_until(page, "Tab", ".pt-spaces button")
        to = page.evaluate("Number(document.activeElement.dataset.to)")
        page.keyboard.press("Enter")
        press_until(page, "Tab", "[data-way=collect]")
        page.keyboard.press("Enter")
        settled(page)
        assert player(table_of(session).state).flask == to
        while page.locator(".pt-choice, .pt-end").count():
            expect(page.locator(".pt-play :focus")).to_have_count(1)
            press_until(page, "Tab", ".pt-choice, .pt-end")
            page.keyboard.press("Enter")
            settled(page)
    assert table_of(session).state.position.turn >= 3


def test_the_rules_page_is_accessible(people):
    page = people.stranger("/games/periodic/")
    expect(page.get_by_role("img", name="From Sn you can reach")).to_be_visible()
    assert_accessible(page)


def spaces_under(page, selector):
    return set(
        page.locator(selector).evaluate_all(
            """(paths) => [...document.querySelectorAll(".pt-cell")].filter((cell) => {
              const { e: x, f: y } = cell.transform.baseVal[0].matrix;
              return paths.some((path) => path.isPointInFill({ x, y }));
            }).map((cell) => Number(cell.dataset.space))"""
        )
    )


def test_dots_go_round_the_next_family(people, classroom, student):
    game = periodic_game(2)
    page = sit_down(people, student, lesson_at(classroom, student, game))
    assert spaces_under(page, ".pt-next") == set(MEMBERS[game.position.next_family(0)])


def test_a_trend_dims_every_space_that_it_cannot_reach(people, classroom, student):
    page = sit_down(people, student, lesson_at(classroom, student, periodic_game(2)))
    assert spaces_under(page, ".pt-veil") == set()
    page.locator("[name=pt-trend]:enabled").first.check()
    offered = page.locator(".pt-spaces button").evaluate_all("(all) => all.map((each) => +each.dataset.to)")
    spaces = page.locator(".pt-cell").evaluate_all("(all) => all.map((each) => +each.dataset.space)")
    assert set(spaces) - spaces_under(page, ".pt-veil") == set(offered) != set()
