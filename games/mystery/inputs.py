"""What each part of the page is drawn from. See `Game.drawn_from`."""

from collections.abc import Callable

from games.mystery.state import Phase
from games.mystery.view import View, board_moves

DRAWN_FROM: dict[str, Callable[[View], object]] = {
    "electrons": lambda view: view.electrons,
    "pieces": lambda view: ([(each.space, each.out) for each in view.pieces], view.mover, view.trail),
    "teams": lambda view: (view.pieces, view.phase == Phase.OPENING),
    "shown": lambda view: view.public,
    "replays": lambda view: None,
    "targets": lambda view: board_moves(view) and view,
    "hand": lambda view: (view.hand, view.seen, view.public, view.guesses, view.phase == Phase.LAST_GUESS),
    "reveal": lambda view: None,
}
