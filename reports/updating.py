"""Brings a class's model up to date with its answer log, a step at a time."""

from collections.abc import Iterable
from datetime import datetime
from zoneinfo import ZoneInfo

from django.db.models import Exists, OuterRef, QuerySet, Subquery
from django.utils import timezone
from pydantic import TypeAdapter

from classroom.locks import classroom_lock
from classroom.models import Classroom, PromptWeights
from games.queries import first, prepared, put
from reports.models import ClassRecall, StudentRecall
from reports.recall.history import History
from reports.recall.model import Cohort, Observation
from reports.scoring import evidence_between
from reports.weights import prompt_weights

MODEL_VERSION = 1  # raise it with any change to the model or its state, and every class is rebuilt
STEP = 5000  # answers

_COHORT, _HISTORY = TypeAdapter(Cohort), TypeAdapter(History)


@prepared
def _classroom(pk: int) -> QuerySet[Classroom]:
    return Classroom.objects.filter(pk=pk)


@prepared
def _saved(classroom_id: int) -> QuerySet[ClassRecall]:
    return ClassRecall.objects.filter(classroom=classroom_id)


@prepared
def _history(classroom_id: int, student_id: int) -> QuerySet[StudentRecall, tuple[str]]:
    return StudentRecall.objects.filter(classroom=classroom_id, student=student_id).values_list("history")


@prepared
def _unweighted(classroom_id: int) -> QuerySet[StudentRecall, tuple[int, str]]:
    weighted = PromptWeights.objects.filter(student=OuterRef("student"))
    rows = StudentRecall.objects.filter(~Exists(weighted), classroom=classroom_id)
    return rows.values_list("student", "history")


def basis_of(classroom: Classroom) -> str:
    return f"{MODEL_VERSION}:{classroom.log_epoch}:{classroom.time_zone}"


def position_of(classroom: Classroom, saved: ClassRecall | None) -> int:
    return saved.position if saved and saved.basis == basis_of(classroom) else 0


def cohort_in(saved: ClassRecall) -> Cohort:
    return _COHORT.validate_json(saved.cohort)


def histories_in(classroom_id: int, students: Iterable[int]) -> dict[int, History]:
    rows = StudentRecall.objects.filter(classroom=classroom_id, student__in=students)
    return {student: _HISTORY.validate_json(text) for student, text in rows.values_list("student", "history")}


def classrooms_behind() -> list[int]:
    return [classroom.pk for classroom, _ in _behind()]


def backlog() -> tuple[int, datetime | None]:
    """How many answers the reports lack, and when the oldest of them was given."""
    count = 0
    times: list[datetime] = []
    for classroom, position in _behind():
        count += classroom.answer_count - position
        waiting = classroom.answers.filter(number__gt=position).order_by("number")
        times += waiting.values_list("answered_at", flat=True)[:1]
    return count, min(times, default=None)


def _behind() -> list[tuple[Classroom, int]]:
    """Each with the number of the last answer that its reports hold."""
    saved = ClassRecall.objects.filter(classroom=OuterRef("pk"))
    classrooms = Classroom.objects.filter(answer_count__gt=0).annotate(
        basis=Subquery(saved.values("basis")), position=Subquery(saved.values("position"))
    )
    positions = [(each, each.position if each.basis == basis_of(each) else 0) for each in classrooms]
    return [(each, position) for each, position in positions if position != each.answer_count]


def catch_up(classroom_id: int) -> None:
    while not advance(classroom_id):
        pass


def advance(classroom_id: int, step: int = STEP) -> bool:
    """Take in the next answers. Returns whether that reached the end of the log as it stood at the call.

    Answers are numbered under the classroom's lock, so every number up to `answer_count` is committed and
    none can turn up late. The sums are done with no lock held, and dropped if someone else got there first.
    """
    classroom = first(_classroom(classroom_id))
    if classroom is None:
        return True
    saved = first(_saved(classroom_id))
    start = position_of(classroom, saved)
    if start >= classroom.answer_count and (start or saved is None or saved.basis == basis_of(classroom)):
        return True
    end = min(classroom.answer_count, start + step)

    new = list(evidence_between(classroom_id, start, end))
    cohort = cohort_in(saved) if saved and start else Cohort()
    histories = {student: History() for student in {answer.student for answer in new}}
    for student in histories if start else ():
        for (text,) in _history(classroom_id, student):
            histories[student] = _HISTORY.validate_json(text)
    zone = ZoneInfo(classroom.time_zone)
    for student, property, fact, right, options, at in new:
        day = at.astimezone(zone).toordinal()
        histories[student].record(cohort, Observation(property, fact, right, at.timestamp(), options, day))

    state = ClassRecall(classroom=classroom, basis=basis_of(classroom), position=end)
    return _save(state, saved, cohort, histories) and end == classroom.answer_count


def _save(
    state: ClassRecall, before: ClassRecall | None, cohort: Cohort, histories: dict[int, History]
) -> bool:
    classroom_id = state.classroom_id
    shared = _COHORT.dump_json(cohort).decode()
    own = {student: _HISTORY.dump_json(each).decode() for student, each in histories.items()}
    afresh = not position_of(state.classroom, before)
    # Weights would be half the cost of each step of a rebuild, so only its last step works them out.
    finished, weights = state.position == state.classroom.answer_count, {}
    if finished:
        waiting = () if afresh else _unweighted(classroom_id)
        others = {student: _HISTORY.validate_json(text) for student, text in waiting if student not in own}
        weights = {
            student: prompt_weights(cohort, each.learner, state.position)
            for student, each in (histories | others).items()
        }
    with classroom_lock(classroom_id):
        classroom = first(_classroom(classroom_id))
        if classroom is None or basis_of(classroom) != state.basis:
            return False
        latest = first(_saved(classroom_id))
        if (latest and (latest.basis, latest.position)) != (before and (before.basis, before.position)):
            return False
        if afresh:
            StudentRecall.objects.filter(classroom=classroom).delete()
        if afresh or not finished:
            PromptWeights.objects.filter(student__classroom=classroom).delete()
        progress = {"basis": state.basis, "position": state.position, "updated_at": timezone.now()}
        put(ClassRecall, {"classroom_id": classroom_id}, cohort=shared, **progress)
        for student, history in own.items():
            put(StudentRecall, {"classroom_id": classroom_id, "student_id": student}, history=history)
        for student, each in weights.items():
            put(PromptWeights, {"student_id": student}, weights=each)
    return True
