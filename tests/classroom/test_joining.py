import re

import pytest
import time_machine
from django.test import Client
from django.utils import timezone

from classroom.joining.cookie import COOKIE, cookie_for
from classroom.models import Classroom, Student
from classroom.student_cookie import signed_in_student
from classroom.throttle import counts
from tests.support import services
from tests.support.factories import ClassroomFactory, SessionFactory, StudentFactory
from tests.support.pages import text_of, without_tokens


def enter(client, student, pin=None):
    address = f"/join/pin/?code={student.classroom.code}&student={student.pk}"
    return client.post(address, {"pin": student.pin if pin is None else pin})


def wrong_pin(student):
    return f"{(int(student.pin) + 1) % 10_000:04}"


def lock_out(student):
    for _ in range(5):
        enter(Client(), student, wrong_pin(student))


def who(client):
    return signed_in_student({name: cookie.value for name, cookie in client.cookies.items()})


def ask(classroom, given, client=None):
    return (client or Client()).post(f"/join/new/?code={classroom.code}", {"given": given})


@pytest.mark.parametrize("typed", ["CDF347", "cdf347", " cdf-347 ", "CDF 347", "ＣＤＦ３４７"])
def test_a_code_works_however_it_is_typed(client, teacher, typed):
    StudentFactory(classroom=ClassroomFactory(owner=teacher, code="CDF347"), given="Ada", family="Okafor")
    page = client.get("/join/", {"code": typed}).text
    assert ">Ada<" in page
    assert "Okafor" not in page


@pytest.mark.parametrize("typed", ["", "CDF", "XXXXXX", "<b>hi</b>", "ß" * 6, "9" * 5000])
def test_a_wrong_code_gets_a_message(client, classroom, typed):
    response = client.get("/join/", {"code": typed})
    assert response.status_code == 422
    assert "try again" in response.text


@pytest.mark.parametrize("closed", [{"archived": True}, {"kind": "trial"}])
def test_an_archived_or_trial_class_cannot_be_joined(client, db, closed):
    assert enter(client, StudentFactory(classroom=ClassroomFactory(**closed))).status_code == 422


def test_the_right_pin_signs_in_and_a_wrong_one_does_not(client, student):
    for pin in (wrong_pin(student), "", "12", "éééé"):
        assert enter(client, student, pin).status_code == 422
        assert who(client) is None
    assert enter(client, student).url == "/me/"
    assert who(client) == student


def test_one_class_code_opens_no_other_class(client, classroom):
    other = StudentFactory()
    client.post(f"/join/pin/?code={classroom.code}&student={other.pk}", {"pin": other.pin})
    assert who(client) is None


def test_five_wrong_pins_lock_one_name_and_nobody_else_at_that_address(client, student):
    lock_out(student)
    assert enter(client, student).status_code == 429
    for classmate in StudentFactory.create_batch(40, classroom=student.classroom):
        assert enter(Client(), classmate).url == "/me/"


def test_a_lock_out_lasts_five_minutes_and_twenty_misses_last_a_day(client, student):
    with time_machine.travel(timezone.now()) as clock:
        lock_out(student)
        clock.shift(301)
        assert enter(client, student).status_code == 302
        for _ in range(4):
            lock_out(student)
            clock.shift(301)
        assert enter(client, student).status_code == 429


def test_the_teacher_sees_a_lock_out_and_lifts_it(client, as_teacher, student):
    waiting_list = f"/classes/{student.classroom_id}/joining/door/"
    assert "Ada" not in without_tokens(as_teacher.get(waiting_list).text)
    lock_out(student)
    assert "Ada Okafor" in as_teacher.get(waiting_list).text
    assert "Ada" not in without_tokens(as_teacher.post(f"/students/{student.pk}/unlock/").text)
    assert enter(client, student).status_code == 302


def test_guessing_codes_stops_one_browser_and_not_the_class(client, classroom):
    statuses = [client.get("/join/", {"code": f"ZZ{n:04}"}).status_code for n in range(12)]
    assert statuses == [422] * 10 + [429] * 2
    assert Client().get("/join/", {"code": classroom.code}).status_code == 200


def test_guessing_without_cookies_stops_new_codes_but_not_classes_known_there_or_in_a_lesson(classroom):
    playing, unknown = SessionFactory().classroom, ClassroomFactory()
    client = Client()

    def status(code, address="127.0.0.1"):
        client.cookies.clear()
        return client.get("/join/", {"code": code}, REMOTE_ADDR=address).status_code

    status(classroom.code)
    assert [status(f"ZZ{n:04}") for n in range(301)] == [422] * 300 + [429]
    assert [status(each.code) for each in (classroom, playing, unknown)] == [200, 200, 429]
    assert status(unknown.code, "192.0.2.7") == 200


def test_a_schools_processes_share_a_lock_out_and_joining_goes_on_without_redis(client, settings, student):
    classmate = StudentFactory(classroom=student.classroom)
    with services.redis() as redis:
        settings.SCHOOL, settings.REDIS_URL = True, redis.url
        lock_out(student)
        counts.cache_clear()  # what another process would start with
        assert enter(client, student).status_code == 429
        redis.stop(crash=True)
        assert enter(client, classmate).status_code == 302
        lock_out(classmate)
        assert enter(client, classmate).status_code == 429


def test_leaving_ends_that_devices_cookie_and_not_another_devices(as_student, student):
    here, elsewhere = as_student.cookies[COOKIE].value, cookie_for(student)
    assert "Ada" not in without_tokens(as_student.post("/leave/", follow=True).text)
    assert who(as_student) is None
    assert signed_in_student({COOKIE: here}) is None
    assert signed_in_student({COOKIE: elsewhere}) == student


def test_leaving_also_ends_an_earlier_sign_in_on_that_device(as_student, student):
    in_an_open_tab = as_student.cookies[COOKIE].value
    enter(as_student, student)
    assert signed_in_student({COOKIE: in_an_open_tab}) == student
    as_student.post("/leave/")
    assert signed_in_student({COOKIE: in_an_open_tab}) is None


def test_signing_in_over_someone_signs_them_out(as_student, student):
    theirs = as_student.cookies[COOKIE].value
    enter(as_student, StudentFactory(classroom=student.classroom))
    assert signed_in_student({COOKIE: theirs}) is None


@pytest.mark.parametrize(
    "path", ["/students/{0.pk}/sign-out/", "/classes/{0.classroom_id}/joining/sign-out/"]
)
def test_the_teacher_signs_students_out_everywhere(as_teacher, as_student, student, path):
    as_teacher.post(path.format(student))
    assert who(as_student) is None


def test_a_changed_code_stops_at_once_and_signs_nobody_out(client, as_teacher, as_student, student):
    as_teacher.post(f"/classes/{student.classroom_id}/joining/code/")
    assert enter(client, student).status_code == 422
    student.classroom.refresh_from_db()
    assert enter(client, student).status_code == 302
    assert who(as_student) == student


@pytest.fixture
def open_class(as_teacher, classroom):
    as_teacher.post(f"/classes/{classroom.pk}/joining/self/", {"open": ""})
    return classroom


def test_a_locked_class_takes_no_new_names(as_teacher, open_class):
    as_teacher.post(f"/classes/{open_class.pk}/joining/self/")
    assert "not taking new names" in ask(open_class, "Kai").text
    assert not Student.objects.exists()


def test_a_new_name_is_hidden_until_the_teacher_approves_or_renames_it(
    client, as_teacher, open_class, student
):
    ask(open_class, "Rude Word", client)
    waiting = who(client)
    assert waiting.pin in client.get("/join/welcome/").text
    assert "Rude" not in without_tokens(Client().get("/join/", {"code": open_class.code}).text)
    verdict = {"verdict": f"approve {waiting.pk}", f"{waiting.pk}-given": "Kai"}
    as_teacher.post(f"/classes/{open_class.pk}/joining/decide/", verdict)
    assert (who(client).name, who(client).approved) == ("Kai", True)
    assert client.get("/join/welcome/").url == "/me/"


@pytest.mark.parametrize(("verdict", "left"), [("approve", {"Kai": True}), ("refuse", {})])
def test_a_verdict_on_all_leaves_out_names_that_came_after_the_page(as_teacher, open_class, verdict, left):
    ask(open_class, "Kai")
    form = {"verdict": f"{verdict} all", f"{Student.objects.get().pk}-given": "Kai"}
    ask(open_class, "Unseen")
    as_teacher.post(f"/classes/{open_class.pk}/joining/decide/", form)
    assert dict(Student.objects.values_list("given", "approved")) == left | {"Unseen": False}


def test_asking_twice_adds_one_name_and_nobody_can_take_anothers(client, open_class):
    ask(open_class, "Kai", client)
    ask(open_class, "Kai", client)
    assert "Someone here has that name" in ask(open_class, " kai ").text
    assert Student.objects.count() == 1


def test_at_most_a_hundred_wait_at_once(open_class):
    StudentFactory.create_batch(100, classroom=open_class, approved=False, given="Sam")
    assert "Too many people" in ask(open_class, "Kai").text


def waiting_form(as_teacher, classroom):
    page = as_teacher.get(f"/classes/{classroom.pk}/students/").text
    form = re.search(r'<form[^>]*/decide/".*?</form>', page, re.S)[0]
    return dict(re.findall(r'<input[^>]* name="([^"]+)" value="([^"]*)"', form))


def test_two_students_on_one_phone_make_two_requests(client, open_class):
    ask(open_class, "Ada", client)
    ada, hers = who(client), client.cookies[COOKIE].value
    ask(open_class, "Ben", client)
    assert [each.given for each in Student.objects.order_by("pk")] == ["Ada", "Ben"]
    assert who(client).given == "Ben"
    assert who(client).token != ada.token
    assert signed_in_student({COOKIE: hers}) is None


def test_a_second_sam_on_one_phone_does_not_become_the_first(client, open_class):
    address = f"/join/new/?code={open_class.code}"
    assert client.post(address, {"given": "Sam", "form_id": "first"}).url == "/join/welcome/"
    assert "Someone here has that name" in client.post(address, {"given": "Sam", "form_id": "second"}).text


def test_a_corrected_name_reaches_the_list_and_the_old_one_cannot_be_let_in(client, as_teacher, open_class):
    ask(open_class, "Kia", client)
    asked, stale = who(client), waiting_form(as_teacher, open_class)
    page = as_teacher.get(f"/classes/{open_class.pk}/joining/").text
    poll = re.search(r'id="waiting-poll" hx-get="([^"]+)"', page)[1].replace("&amp;", "&")
    assert as_teacher.get(poll).status_code == 204

    client.post("/join/correct/", {"given": "Kai"})
    assert 'value="Kai"' in as_teacher.get(poll).text
    decide, verdict = f"/classes/{open_class.pk}/joining/decide/", {"verdict": f"approve {asked.pk}"}
    assert "changed their name to Kai" in text_of(as_teacher.post(decide, stale | verdict, follow=True).text)
    assert not who(client).approved

    landed = as_teacher.post(decide, waiting_form(as_teacher, open_class) | verdict)
    assert landed.url == f"/classes/{open_class.pk}/students/"
    client.post("/join/correct/", {"given": "Rude Word"})
    assert list(Student.objects.values_list("given", "pin", "approved")) == [("Kai", asked.pin, True)]


def test_a_newcomer_is_told_the_element_that_they_will_have_to_pick(client, as_teacher, open_class):
    Classroom.objects.update(names_shown="nickname")
    ask(open_class, "Kai", client)
    element = re.search(r'id="nickname"[^>]*>(\w+)<', client.get("/join/welcome/").text)[1]
    form = waiting_form(as_teacher, open_class) | {"verdict": "approve all"}
    as_teacher.post(f"/classes/{open_class.pk}/joining/decide/", form)
    assert f">{element}<" in Client().get("/join/", {"code": open_class.code}).text
    assert f">{element}<" in client.get("/me/").text


def test_a_student_who_is_turned_away_is_told_and_the_next_person_is_not(client, as_teacher, open_class):
    ask(open_class, "Kai", client)
    form = waiting_form(as_teacher, open_class) | {"verdict": "refuse all"}
    as_teacher.post(f"/classes/{open_class.pk}/joining/decide/", form)
    assert "did not let you in" in client.get("/me/", follow=True).text
    assert "did not let you in" not in client.get("/join/").text


def test_a_student_whose_class_is_archived_is_told_and_the_next_person_is_not(as_student):
    Classroom.objects.update(archived=True)
    assert "has closed your class" in as_student.get("/me/", follow=True).text
    assert "has closed your class" not in as_student.get("/join/").text


def test_a_student_who_is_only_signed_out_is_not_told_that_they_were_turned_away(
    as_teacher, as_student, student
):
    as_teacher.post(f"/students/{student.pk}/sign-out/")
    assert "did not let you in" not in as_student.get("/me/", follow=True).text
