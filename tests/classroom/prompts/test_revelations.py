from datetime import timedelta

from django.db import connection
from django.utils import timezone

from classroom.models import Revelation
from classroom.prompts.revelations import fresh_for


def steps_to_look_up(student, now):
    """How many instructions SQLite runs, which unlike a time is the same on every run."""
    steps = []
    connection.connection.set_progress_handler(lambda: steps.append(1), 1)
    try:
        assert fresh_for([student.pk], now) == {"11:symbol"}
    finally:
        connection.connection.set_progress_handler(None, 1)
    return len(steps)


def test_finding_what_was_just_shown_is_no_more_work_late_in_the_day(student):
    now = timezone.now()
    Revelation.objects.create(student=student, subjects=["11:symbol"], at=now)
    early = steps_to_look_up(student, now)
    Revelation.objects.bulk_create(
        Revelation(student=student, subjects=["8:name"], at=now - timedelta(minutes=ago))
        for ago in range(2, 300)
    )
    assert 0 < steps_to_look_up(student, now) <= early
