"""A part that is patched in place shows just what a new page would."""

from html import escape

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from playwright.sync_api import expect

from games.registry import all_games
from tests.support.lessons import play_until, seated, table_of, to_a_question

ELEMENTS = st.tuples(
    st.sampled_from(["b", "span"]),
    st.dictionaries(st.sampled_from(["class", "title", "hidden"]), st.sampled_from(["", "x", "y"])),
)
TEXTS = st.sampled_from(["", " ", "Na", "<i>"]).map(escape)


def _element(shell, inside):
    tag, attributes = shell
    written = "".join(f' {name}="{value}"' for name, value in attributes.items())
    return f"<{tag}{written}>{''.join(inside)}</{tag}>"


NODES = st.recursive(TEXTS, lambda nodes: st.builds(_element, ELEMENTS, st.lists(nodes, max_size=3)))
MARKUP = st.lists(NODES, max_size=4).map("".join)
PATCH = """([before, after]) => {
  const [part, wanted] = [before, after].map((innerHTML) => Object.assign(document.createElement("div"), { innerHTML }));
  for (const each of [part, wanted]) each.dataset.patch = "";
  const had = [...part.querySelectorAll("*")];
  swapInto(part, after);
  return { same: part.isEqualNode(wanted), kept: had.map((node) => part.contains(node)) };
}"""  # noqa: E501
# Flasks on one space may be in any order, and a clock is always changing.
PATCHED = """() => [...document.querySelectorAll("[data-patch] *:not([data-due])")].map((node) => [
  node.closest(".part").id,
  node.nodeName,
  ...[...node.attributes].map(({ name, value }) => `${name}=${value}`).sort(),
  ...[...node.childNodes].map((child) => child.nodeValue),
].join()).sort()"""


def sit_down(people, tab):
    return people.player(tab.student, tab.path, reduced_motion="reduce")


def move_on(session, seats):
    """By one move, and past any question card that it draws. Returns the table's version."""
    before = table_of(session).version

    def moved(table):
        is_asking = any(pending.decision.question for pending in table.turns.pending)
        return table.version if table.version > before and not is_asking else None

    return play_until(session, seats, moved)


def test_any_markup_is_patched_into_any_other_and_only_what_differs_is_replaced(people, classroom):
    _, seats = seated(classroom, "mystery", 1, 1)
    page = sit_down(people, seats[0][0])

    @settings(max_examples=150)
    @given(MARKUP, MARKUP)
    def check(before, after):
        assert page.evaluate(PATCH, [before, after])["same"]
        assert all(page.evaluate(PATCH, [before, before])["kept"])

    check()
    before = '<p title="a"><b>1</b><i class="x"></i><u></u></p>'
    after = '<p title="b"><b>2</b><i class="y"></i></p>'
    assert page.evaluate(PATCH, [before, after]) == {"same": True, "kept": [True, True, False, False]}


@pytest.mark.parametrize("game", list(all_games()))
def test_after_many_moves_the_patched_parts_are_those_of_a_reloaded_page(people, classroom, same_games, game):
    session, seats = seated(classroom, game, 1, 1, 1)
    page = sit_down(people, seats[0][0])
    at_first = page.evaluate(PATCHED)
    for _ in range(30):
        version = move_on(session, seats)
        page.wait_for_function("(version) => have.version === version", arg=version)
    patched = page.evaluate(PATCHED)
    page.reload()
    page.wait_for_selector("#stage[data-link=socket]")
    assert patched != at_first
    assert patched == page.evaluate(PATCHED)


def test_the_rules_are_out_of_reach_while_a_team_question_is_open(people, classroom):
    session, seats = seated(classroom, "mystery", 1, 1)
    pages = [sit_down(people, tab) for (tab,) in seats]
    to_a_question(session, seats)
    asked = table_of(session).turns.pending[0].decision.seat
    expect(pages[asked].locator("[data-cover=question]")).to_be_visible()
    for seat, page in enumerate(pages):
        page.get_by_label("Menu").click()
        expect(page.get_by_role("link", name="How to play")).to_be_visible(visible=seat != asked)
