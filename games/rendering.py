"""Draws a game's templates."""

import re
from collections.abc import Callable, Iterable, Mapping
from functools import cache
from typing import Any

from django.template import engines
from jinja2 import Template
from markupsafe import Markup

from games.chemistry import drawing, entries, glossary
from games.chemistry.elements import (
    ELEMENTS,
    element,
    group_label,
    group_name,
    is_numbered,
    name_of,
    short_group_name,
    top_of,
)
from games.chemistry.facts import Notation
from games.chemistry.figures import Figure
from games.engine import Note
from games.engine.codec import adapter, to_json
from games.game import Game, Scene
from games.registry import all_games

# Each seat has a shape as well as a colour, so that nothing rests on colour alone.
SEAT_SHAPES = "●▲■◆★✚"
PLACEHOLDER = re.compile(r"\{(seat|element|group):(\d+)\}")
_A_GROUP = re.compile(r"group \{group:(\d+)\}")


def act(move: object) -> Markup:
    """The attribute that makes a button send this move."""
    text = to_json(move).replace("&", "&amp;").replace("'", "&#39;").replace("<", "&lt;")
    return Markup(f"data-move='{text}'")


@cache
def seat_badge(seat: int) -> Markup:
    return Markup(f'<span class="seat seat-{seat}" aria-hidden="true">{SEAT_SHAPES[seat]}</span>')


TEMPLATE_HELPERS: dict[str, object] = {
    "act": act,
    "seat_badge": seat_badge,
    "SEAT_SHAPES": SEAT_SHAPES,
    "ELEMENTS": ELEMENTS,
    "element": element,
    "name_of": name_of,
    "group_label": group_label,
    "group_name": group_name,
    "is_numbered": is_numbered,
    "short_group_name": short_group_name,
    "top_of": top_of,
    "geometry": drawing,
    "figure_from": adapter(Figure | None).validate_python,
    "entries": entries,
    "glossary": glossary,
}


@cache
def template(name: str) -> Template:
    game = all_games().get(name.partition("/")[0])
    environment = engines["jinja2"].env  # type: ignore[attr-defined]
    found: Template = environment.get_template(name, globals=dict(game.helpers) if game else None)
    return found


@cache
def macro(file: str, name: str) -> Callable[..., Markup]:
    found: Callable[..., Markup] = getattr(template(file).module, name)
    return found


def draw_parts(game: Game, names: Iterable[str], scene: Scene[Any]) -> dict[str, str]:
    return {name: macro(f"{game.key}/parts.html", name)(scene) for name in names}


def placer(parts: Mapping[str, str]) -> Callable[..., Markup]:
    """The `part` that a layout calls to put a part in the slot where later versions will be swapped."""

    def part(name: str, patch: bool = False) -> Markup:
        flag = " data-patch" if patch else ""
        return Markup(f'<div id="part-{name}" class="part"{flag}>{parts[name]}</div>')

    return part


def draw_layout(game: Game, scene: Scene[Any], parts: Mapping[str, str]) -> Markup:
    return Markup(template(f"{game.key}/table.html").render(scene=scene, part=placer(parts)))


def draw_overview(game: Game, scene: Scene[Any]) -> Markup:
    return Markup(template(f"{game.key}/overview.html").render(scene=scene))


def draw_rules(game: Game, settings: object = None) -> Markup:
    """For a game with these settings, or else the default ones."""
    return Markup(template(f"{game.key}/rules.html").render(settings=settings or game.engine.settings_type()))


def note_text(note: Note, names: tuple[str, ...], notation: Notation) -> str:
    def fill(match: re.Match[str]) -> str:
        kind, number = match[1], int(match[2])
        if kind == "seat":
            return names[number]
        return name_of(number, notation) if kind == "element" else group_label(number, notation)

    def name_group(match: re.Match[str]) -> str:
        group = int(match[1])
        symbol = "" if is_numbered(group, notation) else f" ({top_of(group).symbol})"  # boards have no names
        return group_name(group, notation) + symbol

    return PLACEHOLDER.sub(fill, _A_GROUP.sub(name_group, note.text))
