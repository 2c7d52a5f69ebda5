"""Runs SQL that never changes, straight on the driver's connection."""

from collections.abc import Sequence
from typing import Any, NamedTuple


class Outcome(NamedTuple):
    rows: list[tuple[Any, ...]]
    changed: int  # how many rows
    new_id: int | None = None  # of a row inserted, on SQLite


class Statement:
    """It joins Django's transaction, and raises Django's errors. PostgreSQL plans it once a connection."""

    def __init__(self, sql: str) -> None:
        self.sql = sql
        self._for_sqlite = sql % (("?",) * sql.replace("%%", "").count("%s"))

    def run(self, database: Any, values: Sequence[object]) -> Outcome:
        if database.connection is None:
            database.ensure_connection()
        if database.execute_wrappers or database.queries_logged:  # only Django's cursor tells of queries
            with database.cursor() as cursor:
                cursor.execute(self.sql, values)
                rows = cursor.fetchall() if cursor.description else []
                return Outcome(rows, cursor.rowcount, getattr(cursor, "lastrowid", None))
        database.validate_no_broken_transaction()
        with database.wrap_database_errors:
            if database.vendor == "sqlite":
                cursor = database.connection.execute(self._for_sqlite, values)
                return Outcome(cursor.fetchall(), cursor.rowcount, cursor.lastrowid)
            cursor = self._postgresql_cursor(database).execute(self.sql, values)
            return Outcome(cursor.fetchall() if cursor.pgresult.nfields else [], cursor.rowcount)

    def _postgresql_cursor(self, database: Any) -> Any:
        """Unlike Django's, it sends the values apart from the SQL. Kept, it remembers how to convert them."""
        cursors = vars(database.connection).setdefault("statement_cursors", {})
        if self not in cursors:
            cursors[self] = database.Database.Cursor(database.connection)
        return cursors[self]
