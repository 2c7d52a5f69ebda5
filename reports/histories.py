"""A student's `History` is stored in parts, so that an answer reads and writes only what it can change.

Each property's facts are a part, as are the skills and the weeks that are over. The rest is the core.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable
from dataclasses import replace
from typing import Any

from django.db import connection
from django.db.models import QuerySet
from pydantic import TypeAdapter

from classroom.long_work import giving_way
from reports.models import StudentRecall
from reports.recall.history import Evidence, History, Week
from reports.recall.model import Memory
from reports.recall.skills import Attempt, SkillHistory

Part = tuple[int, str, str]  # a student, the part's name, and its text

CORE, WEEKS, _SKILLS, _FACTS = "", "weeks", "skills", "facts:"
_OUTSIDE_THE_CORE: dict[str, Any] = {"skills": True, "learner": {"properties": {"__all__": {"facts"}}}}
_AS_CORE, _AS_WEEKS = TypeAdapter(History), TypeAdapter(list[Week])
_AS_SKILLS, _AS_FACTS = TypeAdapter(SkillHistory), TypeAdapter(dict[str, Memory])


def parts_changed_by(new: Iterable[Evidence]) -> set[str]:
    """If they start a week, `WEEKS` changes too, and working that out takes the whole history."""
    return {CORE, *(_SKILLS if isinstance(seen, Attempt) else _FACTS + seen.property for seen in new)}


def histories_in(
    classroom_id: int, students: Iterable[int], about: Collection[str] | None = None
) -> dict[int, History]:
    """`about` leaves out past weeks and other properties' facts, which are most of the work of reading."""
    rows = StudentRecall.objects.filter(classroom=classroom_id, student__in=students)
    if about is not None:
        rows = rows.filter(part__in=[CORE, _SKILLS, *(_FACTS + name for name in about)])
    return put_together(rows)


def put_together(rows: QuerySet[StudentRecall]) -> dict[int, History]:
    """By student. Each one's core must be among the rows, and any part that is not is left empty."""
    stored = defaultdict[int, dict[str, str]](dict)
    for student, part, text in rows.values_list("student", "part", "history"):
        stored[student][part] = text
    return {student: _whole(parts) for student, parts in giving_way(stored.items())}


def taken_apart(student_id: int, history: History, parts: Iterable[str]) -> list[Part]:
    return [(student_id, part, _text(history, part).decode()) for part in sorted(parts)]


def save_parts(classroom_id: int, parts: Iterable[Part]) -> None:
    """It runs under the class's lock, which the ORM would hold three times as long to build the same SQL."""
    with connection.cursor() as cursor:
        cursor.executemany(
            "INSERT INTO reports_studentrecall (classroom_id, student_id, part, history) "
            "VALUES (%s, %s, %s, %s) "
            "ON CONFLICT (classroom_id, student_id, part) DO UPDATE SET history = excluded.history",
            [(classroom_id, *part) for part in parts],
        )


def _whole(parts: dict[str, str]) -> History:
    history = _AS_CORE.validate_json(parts.pop(CORE))
    for part, text in parts.items():
        if part == WEEKS:
            history.weeks[:0] = _AS_WEEKS.validate_json(text)
        elif part == _SKILLS:
            history.skills = _AS_SKILLS.validate_json(text)
        else:
            history.learner.properties[part.removeprefix(_FACTS)].facts = _AS_FACTS.validate_json(text)
    return history


def _text(history: History, part: str) -> bytes:
    if part == CORE:
        return _AS_CORE.dump_json(replace(history, weeks=history.weeks[-1:]), exclude=_OUTSIDE_THE_CORE)
    if part == WEEKS:
        return _AS_WEEKS.dump_json(history.weeks[:-1])
    if part == _SKILLS:
        return _AS_SKILLS.dump_json(history.skills)
    return _AS_FACTS.dump_json(history.learner.properties[part.removeprefix(_FACTS)].facts)
