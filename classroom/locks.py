"""One writer at a time in a classroom."""

import threading
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager

from django.db import DEFAULT_DB_ALIAS, connections, transaction

from games.statements import Statement

# SQLite has one writer anyway, but makes the others sleep and retry. Queueing here wakes them at once.
_sqlite_writer = threading.RLock()
CLASSROOM_LOCKS = 1  # the first half of the key of PostgreSQL's advisory lock
_LOCK = Statement("SELECT pg_advisory_xact_lock(%s::integer, %s::integer)")


@contextmanager
def classroom_lock(classroom_id: int) -> Iterator[None]:
    """A transaction in which nobody else changes this classroom's sessions, tables or answers.

    A class makes only a few writes a second, so one coarse lock costs nothing and rules out deadlocks.
    """
    database = connections[DEFAULT_DB_ALIAS]
    if database.vendor == "sqlite":
        with _sqlite_writer, transaction.atomic():
            yield
    else:
        with transaction.atomic():
            _LOCK.run(database, [CLASSROOM_LOCKS, classroom_id])
            yield


def accounts_lock() -> AbstractContextManager[None]:
    """The same, for changes to teachers' accounts. No classroom has this id."""
    return classroom_lock(0)
