"""What each part of the page is drawn from. See `Game.drawn_from`."""

from collections.abc import Callable

from games.elchemy.state import Phase, Stage
from games.elchemy.view import View

DRAWN_FROM: dict[str, Callable[[View], object]] = {
    "targets": lambda view: None,
    "scoreboard": lambda view: view.phase == Phase.INTERVAL and view,
    "sets": lambda view: view.sets,
    "hand": lambda view: view.me and (view.me.hand, view.me.newest, view.settings),
    "news": lambda view: view.phase == Phase.TURNS and view.stage != Stage.WAITING and view.news,
}
