"""The backup file: gzipped lines of JSON, the same from SQLite and from PostgreSQL.

The first line is a heading, and each of the others is a batch of one table's rows. Tables are read without
their models, so a database can be saved whatever its schema. gzip's checksum covers every byte of content.
"""

import gzip
import json
import math
import os
import tempfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, date, datetime
from pathlib import Path
from typing import IO, Any, Literal
from uuid import UUID

from django.apps import apps
from django.db import connection, transaction
from django.db.migrations.recorder import MigrationRecorder
from django.utils import timezone
from pydantic import BaseModel

from classroom import progress
from classroom.long_work import give_way, stop_if_abandoned

FORMAT = 1
DRAFT = ".unfinished-"
BATCH = 100  # rows
SMALLER_BATCHES = {"classroom_storedpicture": 1, "reports_studentrecall": 1}
# The first is in the heading. The others would let whoever holds a backup act as a signed-in teacher.
LEFT_OUT = {"django_migrations", "django_session", "classroom_formreceipt", "classroom_launch"}


class UnusableBackup(Exception):
    pass


class Heading(BaseModel):
    application: Literal["elementarium"]
    format: int
    made_at: datetime
    migrations: list[tuple[str, str]]


class Batch(BaseModel):
    table: str
    columns: list[str]
    rows: list[list[str | int | float | bool | None]]


def our_tables() -> list[str]:
    prefixes = ("django_", *(f"{app.label}_" for app in apps.get_app_configs()))
    return [name for name in connection.introspection.table_names() if name.startswith(prefixes)]


def write(out: IO[bytes]) -> None:
    with gzip.GzipFile("", "wb", compresslevel=3, fileobj=out, mtime=0) as packed, _one_moment():
        heading = Heading(
            application="elementarium",
            format=FORMAT,
            made_at=timezone.now(),
            migrations=sorted(MigrationRecorder(connection).applied_migrations()),
        )
        packed.write(heading.model_dump_json().encode() + b"\n")
        tables = sorted(set(our_tables()) - LEFT_OUT)
        progress.expect(lambda: sum(map(_batches_of, tables)))
        for table in tables:
            with connection.chunked_cursor() as cursor:
                cursor.execute(f"SELECT * FROM {connection.ops.quote_name(table)}")
                while rows := cursor.fetchmany(SMALLER_BATCHES.get(table, BATCH)):
                    batch = {
                        "table": table,
                        "columns": [each[0] for each in cursor.description],
                        "rows": rows,
                    }
                    packed.write(json.dumps(batch, default=_as_text, separators=(",", ":")).encode() + b"\n")
                    progress.advance()
                    give_way()
                    stop_if_abandoned()


def _batches_of(table: str) -> int:
    with connection.cursor() as cursor:
        cursor.execute(f"SELECT COUNT(*) FROM {connection.ops.quote_name(table)}")
        return math.ceil(int(cursor.fetchone()[0]) / SMALLER_BATCHES.get(table, BATCH))


def save(path: Path) -> None:
    """Only its owner can read the file, and it appears whole or not at all."""
    handle, draft = tempfile.mkstemp(dir=path.parent, prefix=DRAFT)
    try:
        with os.fdopen(handle, "wb") as out:
            write(out)
            out.flush()
            os.fsync(handle)
        Path(draft).replace(path)
    finally:
        Path(draft).unlink(missing_ok=True)


def heading_of(file: IO[bytes]) -> Heading:
    with _reading(file) as lines:
        first = json.loads(lines.readline(1_000_000))
        if isinstance(first, dict) and first.get("format") in range(FORMAT + 1, 1000):
            raise newer_version()
        return Heading.model_validate(first)


def batches_in(file: IO[bytes]) -> Iterator[Batch]:
    with _reading(file) as lines:
        lines.readline()
        yield from map(Batch.model_validate_json, lines)


def newer_version() -> UnusableBackup:
    return UnusableBackup("It was made by a newer version of Elementarium. Upgrade this one first.")


@contextmanager
def _reading(file: IO[bytes]) -> Iterator[gzip.GzipFile]:
    file.seek(0)
    try:
        with gzip.GzipFile(fileobj=file, mode="rb") as lines:
            yield lines
    except (gzip.BadGzipFile, EOFError, zlib.error, ValueError) as problem:
        raise UnusableBackup(
            "It is damaged, or is not an Elementarium backup. Try another copy."
        ) from problem


@contextmanager
def _one_moment() -> Iterator[None]:
    """Every read sees the same instant, and no writer is held up."""
    if connection.vendor == "sqlite":
        # `atomic` would take the write lock. A savepoint begins a transaction that only reads.
        with connection.cursor() as cursor:
            cursor.execute("SAVEPOINT backup")
            try:
                yield
            finally:
                cursor.execute("RELEASE backup")
    else:
        with transaction.atomic(), connection.cursor() as cursor:
            cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
            yield


def _as_text(value: Any) -> str:
    """In the form that SQLite stores, which PostgreSQL reads too."""
    if isinstance(value, UUID):
        return value.hex
    if isinstance(value, datetime) and value.tzinfo:
        return str(value.astimezone(UTC).replace(tzinfo=None))
    if isinstance(value, date):
        return str(value)
    raise TypeError(f"A backup cannot hold a {type(value).__name__}.")
