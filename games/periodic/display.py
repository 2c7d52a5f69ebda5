"""What the templates need beyond a view: where things are drawn, and what a tile or a turn offers."""

import json
from collections.abc import Iterator

from games.chemistry.elements import element
from games.periodic.board import SPACES, Trend, long_reach, plural, reach
from games.periodic.cards import Colour
from games.periodic.rules import takings
from games.periodic.state import Award, Position

CELL_WIDTH, CELL_HEIGHT = 40, 44
CENTRES = {
    space: (
        element(space).column * CELL_WIDTH - CELL_WIDTH // 2,
        element(space).row * CELL_HEIGHT - CELL_HEIGHT // 2,
    )
    for space in SPACES
}


def flasks(position: Position) -> Iterator[tuple[int, int, int]]:
    """Each seat and where its flask stands. Flasks that share a space stand side by side."""
    for seat, player in enumerate(position.players):
        sharing = [each for each, other in enumerate(position.players) if other.flask == player.flask]
        x, y = CENTRES[player.flask]
        yield seat, x + (2 * sharing.index(seat) + 1 - len(sharing)) * 18 // len(sharing), y


def markers(position: Position) -> tuple[tuple[int, tuple[Colour, ...]], ...]:
    """Each marked space, and the colours of the cards that show it."""
    found: dict[int, tuple[Colour, ...]] = {}
    for goal in position.goals:
        for space in goal.card.elements:
            found[space] = (*found.get(space, ()), goal.card.colour)
    return tuple(found.items())


def standings(position: Position) -> tuple[tuple[int, ...], tuple[int, ...]]:
    """By seat, the microscopes' places and the academic steps."""
    return tuple(each.microscope for each in position.players), tuple(each.step for each in position.players)


def award_text(award: Award) -> str:
    if award.trend:
        return f"Free move: {award.trend.label.lower()}"
    if award.family:
        return f"Jump: {plural(award.family)}"
    return "3 more steps" if award.colour == Colour.GREEN else "Take 2 energy"


def offers(position: Position) -> str:
    """For the page's script, by trend: its spaces, those a green award adds, and what collecting gives."""
    flask, green = position.player.flask, Award(Colour.GREEN) in position.player.awards
    by_trend = {
        trend: (reach(flask, trend), long_reach(flask, trend) if green else (), takings(position, trend)[0])
        for trend in Trend
    }
    return json.dumps(by_trend, separators=(",", ":"))
