"""Deletes many rows a few at a time, so that a move waits for one batch at most."""

import math
from collections.abc import Callable
from typing import Any

from django.db.models import Model, QuerySet

from classroom import progress
from classroom.locks import classroom_lock
from classroom.long_work import give_way
from classroom.models import Answer, Revelation, Session, SessionTable, Sitting, Student

# Rows in a batch: fewer where each takes others with it, as a table does its moves.
SIZES: dict[type[Model], int] = {
    Answer: 50,
    Revelation: 200,
    Sitting: 5,
    SessionTable: 1,
    Session: 1,
    Student: 1,
}


def count_batches(rows: QuerySet[Any]) -> int:
    return math.ceil(rows.count() / SIZES[rows.model])


def delete_in_batches(
    classroom_id: int, rows: QuerySet[Any], then: Callable[[int], None] | None = None
) -> int:
    """Deletes one class's `rows`, the oldest first, and returns how many were found.

    Each batch is a transaction, which ends with `then(classroom_id)`. A row that no longer matches stays.
    """
    # By their ids, SQLite would look through all the class's answers for each batch.
    key = "number" if rows.model is Answer else "pk"
    found, size = list(rows.order_by(key).values_list(key, flat=True)), SIZES[rows.model]
    for first in range(0, len(found), size):
        give_way()
        with classroom_lock(classroom_id):
            deleted, _ = rows.filter(**{f"{key}__in": found[first : first + size]}).delete()
            if deleted and then:
                then(classroom_id)
        progress.advance()
    return len(found)
