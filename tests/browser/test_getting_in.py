import re

from playwright.sync_api import expect

from classroom.joining.cookie import sign_out_everywhere
from classroom.models import Student, Teacher
from classroom.privacy.erasing import erase_classroom
from classroom.teachers.first_account import setup_path
from tests.support.browser import PHONE, assert_accessible
from tests.support.factories import PASSWORD, SessionFactory, StudentFactory
from tests.support.pages import without_tokens


def test_the_first_teacher_makes_an_account_and_invites_a_colleague(people):
    page = people.stranger(setup_path())
    page.get_by_label("Username").fill("mcurie")
    page.get_by_label("Password").fill(PASSWORD)
    page.get_by_role("button", name="Create account").click()
    page.get_by_role("link", name="Account").click()
    page.get_by_role("button", name="Teachers and backups").click()
    page.get_by_label("Who is it for?").fill("Dmitri")
    page.get_by_role("button", name="Make a link").click()
    link = page.get_by_label("Link for Dmitri").input_value()
    assert_accessible(page)

    colleague = people.stranger(link)
    colleague.get_by_label("Username").fill("dmitri")
    colleague.get_by_label("Password").fill(PASSWORD)
    colleague.get_by_role("button", name="Create account").click()
    expect(colleague.get_by_role("heading", name="Your classes")).to_be_visible()
    assert dict(Teacher.objects.values_list("username", "is_superuser")) == {"mcurie": True, "dmitri": False}


def test_a_student_joins_on_a_phone_after_the_teacher_lifts_a_lock_out(people, teacher, classroom, student):
    StudentFactory.create_batch(31, classroom=classroom, given="Sam")
    page = people.stranger("/join/", PHONE)
    expect(page.get_by_role("textbox")).to_be_focused()
    page.keyboard.type(classroom.code.lower() + "\n")
    page.wait_for_url(re.compile("code="))
    page.get_by_role("button", name="Ada").click()
    for _ in range(5):
        page.get_by_label("Your PIN").fill(f"{(int(student.pin) + 1) % 10_000:04}")
        with page.expect_navigation():
            page.get_by_role("button", name="Join").click()
    expect(page.get_by_role("alert")).to_contain_text("locked")
    assert_accessible(page)

    desk = people.teacher(teacher, f"/classes/{classroom.pk}/joining/")
    desk.get_by_role("button", name="Unlock").click()
    expect(desk.get_by_text("is locked out")).to_be_hidden()
    page.get_by_label("Your PIN").fill(student.pin)
    page.get_by_role("button", name="Join").click()
    page.wait_for_url("**/me/")


def test_signing_out_of_a_shared_device_leaves_nothing_in_any_tab(people, student):
    page = people.student(student)
    page.goto("/me/?later")  # so that Back has somewhere to go
    other_tab = page.context.new_page()
    other_tab.goto("/me/")
    results = page.context.new_page()
    results.goto("/me/recall/")
    page.evaluate("sessionStorage.setItem('outbox', 'an unsent answer')")
    page.get_by_role("button", name="Sign out").click()
    page.wait_for_url("**/join/")
    other_tab.wait_for_url("**/join/")
    results.wait_for_url("**/join/")
    assert page.evaluate("sessionStorage.length") == 0
    page.go_back()
    expect(page.get_by_label("Class code")).to_be_visible()
    assert "Ada" not in without_tokens(page.content() + other_tab.content())


def test_students_add_themselves_while_the_teacher_is_correcting_a_name(people, teacher, classroom):
    def ask(name):
        page = people.stranger(f"/join/?code={classroom.code}", PHONE)
        page.get_by_label("First name").fill(name)
        page.get_by_role("button", name="Ask to join").click()
        expect(page.locator("#pin")).to_have_text(re.compile(r"\d{4}"))

    desk = people.teacher(teacher, f"/classes/{classroom.pk}/joining/")
    desk.get_by_role("button", name="Let students add themselves").click()
    expect(desk.get_by_role("button", name="Lock the class")).to_be_visible()
    ask("xX_Kai_Xx")
    desk.get_by_label("First name").fill("Kai")
    ask("Noor")
    desk.get_by_role("heading", name="waiting to join").click()
    expect(desk.get_by_role("heading", name="2 waiting to join")).to_be_visible()
    assert_accessible(desk)
    desk.get_by_role("button", name="Let them all in").click()
    expect(desk.get_by_text("waiting to join")).to_be_hidden()
    assert set(Student.objects.values_list("given", "approved")) == {("Kai", True), ("Noor", True)}


def test_open_results_go_when_their_reader_is_signed_out_from_elsewhere(people, teacher, student):
    phone = people.student(student, "/me/recall/")
    desk = people.teacher(teacher, f"/students/{student.pk}/")
    sign_out_everywhere(student)
    desk.context.clear_cookies()
    phone.wait_for_url("**/join/")
    desk.wait_for_url(re.compile("/sign-in/"))


def test_a_double_click_lets_in_one_student_and_the_page_follows_without_a_load(people, teacher, classroom):
    for name in ("Ada", "Ben", "Cy", "Dee", "Eve"):
        StudentFactory(classroom=classroom, given=name, family="", approved=False)
    desk, loads = people.teacher(teacher, f"/classes/{classroom.pk}/students/"), []
    desk.on("load", loads.append)
    box = desk.get_by_role("button", name="Let in").first.bounding_box()
    desk.mouse.click(box["x"] + 9, box["y"] + 9)
    expect(desk.get_by_role("heading", name="1 student")).to_be_visible()
    desk.mouse.down(click_count=2)  # where Ben's button now is
    desk.mouse.up(click_count=2)
    desk.get_by_role("group", name="Cy").get_by_role("button", name="Turn away").click()
    expect(desk.locator("#toast")).to_have_text("Cy is turned away.")
    assert [each.given for each in Student.objects.filter(approved=True)] == ["Ada"]

    Student.objects.filter(given="Dee").update(approved=True)  # as a co-teacher would
    Student.objects.filter(given="Ben").update(given="Benji")
    expect(desk.get_by_role("heading", name="2 students")).to_be_visible()
    expect(desk.get_by_label("First name").first).to_have_value("Benji")
    assert loads == []

    desk.goto(f"/sessions/{SessionFactory(classroom=classroom).pk}/")
    desk.evaluate("document.getElementById('stage').isTheSame = true")
    desk.get_by_role("button", name="Let in").first.press("Enter")
    expect(desk.get_by_role("heading", name="1 waiting to join")).to_be_visible()
    expect(desk.locator("#stage")).to_contain_text("Benji")
    expect(desk.locator("#waiting-list")).to_be_focused()
    assert desk.evaluate("document.getElementById('stage').isTheSame")


def test_a_student_on_a_network_that_blocks_sockets_is_told_of_being_turned_away(people, classroom):
    student = StudentFactory(classroom=classroom, approved=False)
    phone = people.student(student, path=None)
    phone.route_web_socket("**/live/", lambda socket: None)
    phone.goto("/me/")
    student.delete()
    expect(phone.get_by_text("did not let you in")).to_be_visible()


def test_an_open_page_says_why_it_closes_while_its_class_is_being_erased(people, student, monkeypatch):
    monkeypatch.setattr("classroom.privacy.erasing.delete_in_batches", lambda *_: told.to_be_visible())
    phone = people.player(student, "/me/")
    told = expect(phone.get_by_text("has closed your class"))
    erase_classroom(student.classroom)
    told.to_be_visible()


def test_a_second_tap_on_the_same_spot_reaches_nothing(people, teacher, classroom):
    """A touch screen may report it as a first click."""
    desk = people.teacher(teacher, f"/classes/{classroom.pk}/joining/")
    desk.clock.install(time=0)
    desk.clock.pause_at(60)
    button = desk.locator("#self-joining")
    box = button.bounding_box()
    desk.mouse.click(box["x"] + 9, box["y"] + 9)
    expect(button).to_have_text("Lock the class")
    spot = "([x, y]) => document.elementFromPoint(x, y).closest('main') !== null"
    assert not desk.evaluate(spot, [box["x"] + 9, box["y"] + 9])
    desk.clock.run_for(600)
    assert desk.evaluate(spot, [box["x"] + 9, box["y"] + 9])
