"""The student's way in: a class code, a name and a PIN."""

from collections.abc import Callable
from functools import wraps

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.middleware.csrf import rotate_token
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from classroom.access import StudentRequest, own_address, public_view, student_view
from classroom.joining import cookie
from classroom.joining.guesses import JoinRefusal, check_pin, classroom_with_code, device
from classroom.joining.newcomers import NameForm, ask_to_join, correct_name
from classroom.models import Classroom
from classroom.rosters.names import public_names, shown_as
from classroom.student_cookie import signed_in_student, why_removed

HOME = "/me/"


def onward(request: HttpRequest) -> dict[str, str]:
    """Where a link to set work was leading. Every step's address carries it, as `next`."""
    wanted = own_address(request.GET.get("next"))
    return {"next": wanted} if wanted else {}


def behind_the_code(
    view: Callable[[HttpRequest, Classroom], HttpResponse],
) -> Callable[[HttpRequest], HttpResponse]:
    """Every step carries the code, so that a changed code stops working at once."""

    @wraps(view)
    def checked(request: HttpRequest) -> HttpResponse:
        typed = request.POST.get("code") or request.GET.get("code")
        problem, status = "", 200
        if typed is not None:
            try:
                classroom = classroom_with_code(request, typed)
            except JoinRefusal as refusal:
                problem, status = str(refusal), refusal.status
            else:
                return view(request, classroom)
        context = {"typed": typed or "", "problem": problem, "me": signed_in_student(request.COOKIES)}
        return render(
            request, "classroom/joining/code.html", context | {"onward": onward(request)}, status=status
        )

    return checked


def telling_the_removed(view: Callable[[HttpRequest], HttpResponse]) -> Callable[[HttpRequest], HttpResponse]:
    """Their open page, or the next that they try, sends them here."""

    @wraps(view)
    def told(request: HttpRequest) -> HttpResponse:
        if not (why := why_removed(request.COOKIES)):
            return view(request)
        messages.warning(request, why)
        response = view(request)
        cookie.sign_out(request, response)
        return response

    return told


@public_view
@telling_the_removed
@behind_the_code
def join(request: HttpRequest, classroom: Classroom) -> HttpResponse:
    names = public_names(classroom, list(classroom.students.filter(approved=True)))
    if classroom.self_joining and not names:
        return redirect(reverse("joining:new", query={"code": classroom.code}))
    context = {
        "classroom": classroom,
        "onward": onward(request),
        "names": sorted(names.items(), key=lambda pair: pair[1].casefold()),
        "me": signed_in_student(request.COOKIES),
    }
    return render(request, "classroom/joining/names.html", context)


@public_view
@behind_the_code
def pin(request: HttpRequest, classroom: Classroom) -> HttpResponse:
    students = list(classroom.students.filter(approved=True))
    chosen = request.POST.get("student") or request.GET.get("student")
    student = next((each for each in students if str(each.pk) == chosen), None)
    if student is None:
        messages.error(request, "That name is not in this class now. Pick yours again.")
        return redirect(reverse("joining:join", query={"code": classroom.code, **onward(request)}))
    problem, status = "", 200
    if request.method == "POST":
        try:
            check_pin(student, request.POST.get("pin", ""))
        except JoinRefusal as refusal:
            problem, status = str(refusal), refusal.status
        else:
            response = redirect(onward(request).get("next", HOME))
            cookie.sign_in(request, response, student)
            return response
    name = public_names(classroom, students)[student.pk]
    context = {"classroom": classroom, "name": name, "problem": problem, "onward": onward(request)}
    return render(request, "classroom/joining/pin.html", context, status=status)


@public_view
@behind_the_code
def new(request: HttpRequest, classroom: Classroom) -> HttpResponse:
    form = NameForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        # Two Sams who take turns on one phone each have a form of their own.
        sender = f"{device(request)} {request.POST.get('form_id')}"
        try:
            student = ask_to_join(classroom, sender, **form.cleaned_data)
        except JoinRefusal as refusal:
            form.add_error(None, str(refusal))
        else:
            response = redirect("joining:welcome")
            cookie.sign_in(request, response, student)
            return response
    context = {"classroom": classroom, "form": form, "me": signed_in_student(request.COOKIES)}
    return render(request, "classroom/joining/new.html", context, status=422 if form.errors else 200)


@student_view
def welcome(request: StudentRequest) -> HttpResponse:
    # The PIN is shown only while they wait, so a device left signed in later gives nothing away.
    if request.student.approved:
        return redirect(HOME)
    return render(request, "classroom/joining/welcome.html", {"shown_as": shown_as(request.student)})


@student_view
def correct(request: StudentRequest) -> HttpResponse:
    student = request.student
    if student.approved:
        messages.info(
            request, "You are in the class now. If your name is wrong, ask your teacher to correct it."
        )
        return redirect(HOME)
    name = {"given": student.given, "family": student.family}
    form = NameForm(request.POST if request.method == "POST" else None, initial=name)
    if form.is_valid():
        try:
            correct_name(student, **form.cleaned_data)
        except JoinRefusal as refusal:
            form.add_error(None, str(refusal))
        else:
            return redirect("joining:welcome")
    return render(
        request, "classroom/joining/correct.html", {"form": form}, status=422 if form.errors else 200
    )


@public_view
def signed_in(request: HttpRequest) -> HttpResponse:
    """Open pages poll this, to learn that their reader has been signed out."""
    student = signed_in_student(request.COOKIES)
    return JsonResponse({"student": student and student.pk, "teacher": request.user.pk})


@public_view
@require_POST
def leave(request: HttpRequest) -> HttpResponse:
    messages.success(request, "You are signed out.")
    response = redirect("joining:join")
    cookie.sign_out(request, response)
    rotate_token(request)
    return response
