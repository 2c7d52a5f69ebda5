"""A table at one version, as pages read it."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple
from weakref import WeakValueDictionary

from django.db.models import QuerySet

from games.control import Control
from games.engine import Result
from games.engine.codec import adapter, load_state
from games.game import Game
from games.models import Table
from games.queries import prepared
from games.registry import game_named
from games.rendering import Sketchbook


class Row(NamedTuple):
    id: int
    game: str
    version: int
    state: str
    state_version: int
    control: str


@dataclass(frozen=True)
class Snapshot:
    row: Row
    game: Game
    state: Any
    control: Control
    drawn: dict[object, Any] = field(default_factory=dict)  # what was drawn from it, for its viewers to share
    sketchbook: Sketchbook = field(init=False, compare=False)  # handed on from one version to the next

    def __post_init__(self) -> None:
        _in_use[self.row] = self
        object.__setattr__(self, "sketchbook", _sketchbooks.setdefault(self.row.id, Sketchbook()))

    @classmethod
    def of(cls, row: Row) -> "Snapshot":
        if known := _in_use.get(row):
            return known
        game = game_named(row.game)
        state = load_state(game.engine, row.state, row.state_version)
        return cls(row, game, state, adapter(Control).validate_json(row.control))

    @property
    def pk(self) -> int:
        return self.row.id

    @property
    def version(self) -> int:
        return self.row.version

    @property
    def finished(self) -> bool:
        return not self.control.pending

    @cached_property
    def result(self) -> Result:
        return self.game.engine.result(self.state)

    def view(self, seat: int | None) -> Any:
        return self.game.engine.view(self.state, seat)


# A row that some page already holds is not parsed or drawn again.
_in_use: WeakValueDictionary[Row, Snapshot] = WeakValueDictionary()
_sketchbooks: WeakValueDictionary[int, Sketchbook] = WeakValueDictionary()


@prepared
def _rows(pk: int) -> QuerySet[Table, Any]:
    return Table.objects.filter(pk=pk).values_list(*Row._fields)


def load(pk: int) -> Snapshot:
    if not (rows := _rows(pk)):
        raise Table.DoesNotExist
    return Snapshot.of(Row(*rows[0]))


def load_many(pks: Iterable[int]) -> dict[int, Snapshot]:
    rows = Table.objects.filter(pk__in=pks).values_list(*Row._fields)
    return {row[0]: Snapshot.of(Row(*row)) for row in rows}
