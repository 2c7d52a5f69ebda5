"""Erases a student, a class or a teacher, and leaves everyone else's records whole.

A class is too much for one transaction. One short one puts it out of everyone's reach, and its rows then go
in batches. If the server stops among those, housekeeping goes on with them.
"""

from typing import Any

from django.db import connection, transaction
from django.db.models import QuerySet

from classroom import progress
from classroom.decks import pictures
from classroom.live.notices import notify
from classroom.locks import accounts_lock, classroom_lock
from classroom.models import Classroom, Identity, Revelation, Session, SessionTable, Sitting, Student, Teacher
from classroom.privacy.batches import count_batches, delete_in_batches
from classroom.prompts.log import past_changed
from classroom.rosters.names import roster_lock
from classroom.sessions.seating import update_holders
from classroom.teachers.sharing import hand_over
from games.models import Table


class LastAdministrator(Exception):
    pass


def erase_student(student: Student) -> None:
    with roster_lock(student.classroom_id):
        notify("student", student.pk)
        notify("classroom", student.classroom_id)
        # A session that names nobody is for the whole class, so one that named only them cannot stay.
        for session in Session.objects.filter(only_for=student):
            if session.only_for.count() == 1:
                session.delete()
        playing = list(student.seats.filter(table__table__finished=False).select_related("table__session"))
        student.delete()
        for seat in playing:  # a computer player takes a seat that is left empty
            update_holders(seat.table.session, seat.table_id)
        past_changed(student.classroom_id)
        leave_no_trace()


def erase_classroom(*classrooms: Classroom) -> None:
    with accounts_lock():
        for classroom in classrooms:
            _disown(classroom)
    _delete(*classrooms)


def finish_erasing(**signal: Any) -> None:
    _delete(*Classroom.objects.filter(owner=None))


def _disown(classroom: Classroom) -> None:
    """No teacher, student, clock or learning platform has any more to do with it."""
    with classroom_lock(classroom.pk):
        Classroom.objects.filter(pk=classroom.pk).update(owner=None, archived=True)
        classroom.co_teachers.clear()
        classroom.sessions.exclude(status=Session.Status.ENDED).update(status=Session.Status.ENDED)
        classroom.courses.all().delete()
        classroom.departures.all().delete()
        Identity.objects.filter(student__classroom=classroom).delete()
        notify("classroom", classroom.pk)


def _delete(*classrooms: Classroom) -> None:
    progress.expect(lambda: sum(count_batches(rows) for each in classrooms for rows in _rows_of(each)))
    for classroom in classrooms:
        for rows in _rows_of(classroom):
            delete_in_batches(classroom.pk, rows)
        with classroom_lock(classroom.pk):
            Classroom.objects.filter(pk=classroom.pk).delete()
        leave_no_trace()


def _rows_of(classroom: Classroom) -> list[QuerySet[Any]]:
    return [
        classroom.answers.all(),
        Revelation.objects.filter(student__classroom=classroom),
        Sitting.objects.filter(student__classroom=classroom),
        SessionTable.objects.filter(session__classroom=classroom),
        classroom.sessions.all(),
        classroom.students.all(),
    ]


def classes_erased_with(teacher: Teacher) -> QuerySet[Classroom]:
    return teacher.classrooms.filter(co_teachers=None)


def erase_teacher(teacher: Teacher) -> None:
    """A class with a co-teacher passes to them, and so does a deck that a colleague's open session needs."""
    going = []
    with accounts_lock():
        if teacher.is_last_administrator():
            raise LastAdministrator
        for classroom in teacher.classrooms.order_by("pk"):
            if heir := classroom.co_teachers.order_by("pk").first():
                hand_over(classroom, heir, stay=False)
            else:
                _disown(classroom)
                going.append(classroom)
        for deck in teacher.decks.all():
            if session := deck.sessions.exclude(status=Session.Status.ENDED).first():
                deck.owner = Teacher.objects.get(classrooms=session.classroom_id)
                deck.save(update_fields=["owner"])
        notify("teacher", teacher.pk)
        teacher.delete()
        leave_no_trace()
    _delete(*going)


def erase_game(instance: SessionTable, **signal: Any) -> None:
    """A game knows nothing of its session, so no cascade reaches it."""
    Table.objects.filter(pk=instance.table_id).delete()


def leave_no_trace() -> None:
    pictures.forget_unused()
    transaction.on_commit(_empty_write_ahead_log)


def _empty_write_ahead_log() -> None:
    """SQLite zeroes deleted rows in its main file, but older copies of them stay in the log beside it."""
    if connection.vendor == "sqlite" and not connection.in_atomic_block:
        with connection.cursor() as cursor:
            # While it waits for a reader, such as a backup, it would hold up every move.
            (usual,) = cursor.execute("PRAGMA busy_timeout").fetchone()
            cursor.execute("PRAGMA busy_timeout=200")
            try:
                cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)")
            finally:
                cursor.execute(f"PRAGMA busy_timeout={usual}")
