"""What one step of the log does to each student's history and prompt weights.

A student's first answer of a day reads their whole history, and renews all their weights. After that an
answer takes only its own property or skill, so it costs as little in June as in September.
"""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from django.db.models import Exists, OuterRef, Q

from classroom.models import Classroom, PromptWeights
from classroom.prompts.collection import checkpoint_of
from classroom.prompts.rulings import Rulings
from classroom.prompts.weights import overlaid
from reports.histories import CORE, WEEKS, Part, histories_in, parts_changed_by, put_together, taken_apart
from reports.models import StudentRecall
from reports.recall.history import Evidence, History, observation_of
from reports.recall.model import Cohort, Observation, SkillCohort
from reports.weights import prompt_weights

MOST_OVERLAID = 600  # forecasts. Past this, adding to them is as much work as renewing all


@dataclass
class Pupil:
    """One student's share of a step."""

    pk: int
    new: list[Evidence] = field(default_factory=list)
    history: History = field(default_factory=History)
    today: dict[str, Any] = field(
        default_factory=dict
    )  # as in `PromptWeights`. Empty if all is to be renewed

    @property
    def day(self) -> int:
        return max((observation_of(seen).day for seen in self.new), default=0)

    @property
    def carries_on(self) -> bool:
        """Whether the parts that the new answers change will do."""
        recall = [seen for seen in self.new if isinstance(seen, Observation)]
        return (
            0 < self.day <= self.today.get("day", 0)
            and len(self.today.get("asked", ())) <= MOST_OVERLAID
            and not any(map(self.history.starts_a_week, recall))
        )

    def changed_parts(self) -> list[Part]:
        names = parts_changed_by(self.new) | (set() if self.today else {WEEKS})
        return taken_apart(self.pk, self.history, names)

    def weights_row(
        self, classroom: Classroom, rulings: Rulings, cohort: Cohort, skills: SkillCohort
    ) -> PromptWeights:
        """At the end of the log. If it has no `weights`, only its `today` is to be saved."""
        position = classroom.answer_count
        if self.today:
            changed = prompt_weights(cohort, skills, self.history, position, self.new)
            return PromptWeights(student_id=self.pk, today=overlaid(self.today, changed))
        return PromptWeights(
            student_id=self.pk,
            weights=prompt_weights(cohort, skills, self.history, position),
            today={"day": self.day},
            recalls=checkpoint_of(self.pk, classroom, rulings),
        )


def pupils_in(new: Iterable[tuple[int, Evidence]]) -> dict[int, Pupil]:
    pupils: dict[int, Pupil] = {}
    for student, seen in new:
        if student not in pupils:
            pupils[student] = Pupil(student)
        pupils[student].new.append(seen)
    return pupils


def read_saved(classroom_id: int, pupils: dict[int, Pupil], last_step: bool) -> None:
    """Gives each as much of their history as they need. The last step adds anyone who has no weights."""
    needing = defaultdict[str, list[int]](list)
    for pk, today in PromptWeights.objects.filter(student__in=pupils).values_list("student", "today"):
        pupils[pk].today = today
        for part in parts_changed_by(pupils[pk].new):
            needing[part].append(pk)
    wanted = Q(pk__in=[])
    for part, students in needing.items():
        wanted |= Q(part=part, student__in=students)
    if last_step:  # the earlier steps of a rebuild left everyone without
        wanted |= Q(~Exists(PromptWeights.objects.filter(student=OuterRef("student"))), part=CORE)
    for pk, history in put_together(StudentRecall.objects.filter(wanted, classroom=classroom_id)).items():
        pupils.setdefault(pk, Pupil(pk)).history = history
    if renewed := [pk for pk, pupil in pupils.items() if not pupil.carries_on]:
        whole = histories_in(classroom_id, renewed)
        for pk in renewed:
            pupils[pk].today, pupils[pk].history = {}, whole.get(pk) or History()
