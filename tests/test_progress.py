"""A long request says how far it has got, to the teacher who sent it."""

import pytest
from django.test import Client

from classroom import progress
from tests.support.factories import PASSWORD, AnswerFactory, SessionFactory, TeacherFactory, answers_in_bulk


def asked_by(client, form_id):
    return client.get("/progress/", {"form_id": form_id}).json()["percent"]


@pytest.mark.parametrize(
    "path",
    [
        "/school/backup/",
        "/classes/{}/erase/",
        "/account/erase/",
        pytest.param("/classes/sample/", marks=pytest.mark.slow),
    ],
)
def test_it_rises_in_steps_to_the_end_and_only_for_that_teachers_form(student, monkeypatch, path):
    session = SessionFactory(classroom=student.classroom)
    answers_in_bulk(AnswerFactory.build_batch(1000, student=student, session=session))
    teacher, client, colleague = student.classroom.owner, Client(), Client()
    teacher.is_superuser = True
    teacher.save()
    client.force_login(teacher)
    colleague.force_login(TeacherFactory(is_superuser=True))
    seen, advance = [], progress.advance

    def watch():
        advance()
        seen.append(progress.percent_of(teacher.pk, path))

    monkeypatch.setattr(progress, "advance", watch)
    assert asked_by(client, path) is None
    form = {"form_id": path, "sure": "on", "current": PASSWORD}
    assert client.post(path.format(student.classroom_id), form).status_code in (200, 302)
    assert seen == sorted(seen)
    assert (seen[0] <= 10, seen[-2] < seen[-1], seen[-1]) == (True, True, 99)
    assert asked_by(colleague, path) is None
    if path != "/account/erase/":
        assert (asked_by(client, path), asked_by(client, "another")) == (99, None)


def test_nothing_is_counted_while_nobody_watches():
    counted = []
    progress.expect(lambda: counted.append("rows"))
    assert counted == []
