"""What each part of the page is drawn from. See `Game.drawn_from`."""

from collections.abc import Callable
from functools import partial

from games.periodic.cards import Colour
from games.periodic.display import standings
from games.periodic.engine import ENGINE
from games.periodic.view import View


def _goal(index: int, view: View) -> object:
    return view.position.goals[index]


def _player(seat: int, view: View) -> object:
    position = view.position
    if seat >= len(position.players):
        return None
    return position.players[seat], seat == position.active, [goal.cubes[seat] for goal in position.goals]


def _hint(view: View) -> object:
    position = view.position
    return view if view.on_turn or position.undecided else position.ends_at


def _controls(view: View) -> object:
    position, seat = view.position, view.seat
    return view if view.on_turn or seat is None else (position.next_family(seat), position.goals)


def _agenda(view: View) -> object:
    if view.seat is None:
        return None
    player = view.position.players[view.seat]
    return view.hands, player.claimed, player.step


DRAWN_FROM: dict[str, Callable[[View], object]] = {
    "sheet": lambda view: None,
    "marks": lambda view: [goal.key for goal in view.position.goals],
    "pieces": lambda view: (view.position.hop, [player.flask for player in view.position.players]),
    "news": lambda view: (view.position.hop, view.position.just_claimed),
    "pool": lambda view: view.position.pool,
    **{f"{colour}_goal": partial(_goal, index) for index, colour in enumerate(Colour)},
    **{f"player_{seat}": partial(_player, seat) for seat in range(max(ENGINE.seats))},
    "track": lambda view: (view.position.loop, standings(view.position)),
    "hint": _hint,
    "controls": _controls,
    "agenda": _agenda,
}
