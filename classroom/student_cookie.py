"""A student is known by a signed cookie. The server stores nothing about their device.

They have no account or password: a password's hash would be too slow for 32 students joining at once.
"""

import secrets
from collections.abc import Mapping
from datetime import timedelta

from django.core import signing

from classroom.models import Student

COOKIE = "student"
LIFETIME = timedelta(hours=12)


def cookie_for(student: Student, visit: str = "") -> str:
    return signing.dumps([student.pk, student.token, visit or secrets.token_urlsafe(6)], salt=COOKIE)


def signed_in_student(cookies: Mapping[str, str]) -> Student | None:
    return read_visit(cookies)[0]


def read_visit(cookies: Mapping[str, str]) -> tuple[Student | None, str]:
    if not (signed := _read(cookies)):
        return None, ""
    pk, token, visit = signed
    students = Student.objects.select_related("classroom")
    student = students.filter(pk=pk, token=token, classroom__archived=False).first()
    return (student if student and visit not in student.ended_visits else None), visit


def why_removed(cookies: Mapping[str, str]) -> str:
    """What to tell a student who no longer has a class to be in, or "" for anyone else."""
    if not (signed := _read(cookies)):
        return ""
    archived = Student.objects.filter(pk=signed[0]).values_list("classroom__archived", flat=True).first()
    if archived is None:
        return "Your teacher did not let you in, or took your name off the list. Ask them what to do."
    return "Your teacher has closed your class. Ask them what to do." if archived else ""


def _read(cookies: Mapping[str, str]) -> tuple[int, str, str] | None:
    try:
        pk, token, visit = signing.loads(cookies.get(COOKIE, ""), salt=COOKIE, max_age=LIFETIME)
    except signing.BadSignature:
        return None
    return pk, token, visit
