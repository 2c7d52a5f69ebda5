"""A sample teacher and three classes, so that the reports can be seen before a real lesson.

All three sit the same checks on one unit. The first has a whole term, with a story for the reports to find.
The second is taught only that unit, and the third has not reached it.
"""

from datetime import datetime, timedelta
from itertools import count

from django.utils import timezone

from classroom import progress
from classroom.locks import accounts_lock
from classroom.models import Classroom, Student, Teacher
from games.chemistry.facts import Property
from games.chemistry.skills.registry import levels_of
from games.chemistry.units import UNITS
from games.engine.dice import Dice
from reports.sample.cast import Story
from reports.sample.lessons import Check, Lesson, simulate
from reports.updating import catch_up

_ROSTERS = {
    "Sample class": """
Amara Adeyemi, Ben Archer, Chloe Bennett, Dev Chauhan, Elif Demir, Finn Doyle, Grace Evans, Hugo Ferreira,
Isla Grant, Jamal Hassan, Keira Hughes, Luca Ibáñez, Maya Jensen, Noah Kim, Ola Kowalska, Pedro Lopes,
Quinn Murphy, Rosa Muñoz, Sam Nguyen, Tara O'Neill, Umar Qureshi, Vera Rossi, Wen Tan, Zoë Walker
""",
    "Sample class 2": """
Aisha Bello, Callum Brodie, Dara Costa, Emre Aydin, Freya Dahl, Gabe Ellis, Hana Fujita, Idris Gill,
Jade Harper, Kofi Mensah, Lena Novak, Milo Ortiz, Nia Price, Omar Rahman, Priya Shah, Theo Wright
""",
    "Sample class 3": """
Alba Romero, Bruno Silva, Cara Walsh, Dylan Young, Esme Clarke, Farid Karimi, Gita Rao, Henry Lowe,
Ines Martin, Jonas Berg, Kira Petrova, Leo Zhang, Mina Park, Nico Bianchi, Orla Byrne, Yusuf Ali
""",
}
_NAMING = (Property.NAME, Property.SYMBOL)
_PLACING = (Property.GROUP, Property.PERIOD)
_OUTER = (Property.VALENCE_ELECTRONS,)
_SHELLS = (*_OUTER, Property.SHELLS)
_UNIT = "shells"
_PROMPTS = 22
# Days ago, title, the last element, what was asked, and the log-odds that the teaching adds to that.
_TERM = [
    (39, "The first ten elements", 10, _NAMING, 0.4),
    (36, "Names and symbols", 20, _NAMING, 0.4),
    (32, "Groups and periods", 20, _PLACING, 0.4),
    (29, "Outer electrons", 20, _SHELLS, 1.8),
    (25, "Shells and places", 20, _SHELLS + _PLACING, 0.4),
    (20, "Halfway review", 20, _NAMING + _OUTER, 0.4),
    (18, "Across period 4", 36, _NAMING, 0.0),
    (11, "Ions", 20, (Property.ION_CHARGE, *_OUTER, *_PLACING), 0.4),
    (8, "Solids, liquids and gases", 20, (Property.STATE, *_NAMING, *_PLACING, *_OUTER), 0.4),
    (4, "Electrons and ions", 20, (Property.ION_CHARGE, *_OUTER), 0.4),
    (1, "The first twenty, again", 20, _NAMING + _PLACING + _OUTER, 0.4),
]
_RETAUGHT = [(15, "Symbols in period 4, again", range(21, 29), (Property.SYMBOL,))]
# Days ago, title, the levels asked, and the same.
_SKILLS = [
    (27, "Reading shells from the table", UNITS[_UNIT].scope.skills, 2.0),
    (13, "Inside the atom", levels_of("particles")[:2], 0.0),
    (6, "Writing formulae", levels_of("ionic_formulae")[:2], 0.0),
    (3, "Finding an element from its shells", levels_of("shells_and_position"), 0.0),
]
# Days ago, and title.
_CHECKS = [(35, "Shells, before"), (23, "Shells, after"), (2, "Shells, three weeks on")]


def sample_teacher(password: str) -> Teacher:
    teacher = Teacher.objects.filter(is_sample=True).first()
    if teacher is None:
        names = (f"sample{number or ''}" for number in count())
        free = next(name for name in names if not Teacher.objects.filter(username__iexact=name).exists())
        teacher = Teacher(username=free, first_name="Sample", last_name="Teacher", is_sample=True)
    teacher.set_password(password)
    teacher.save()
    return teacher


def sample_class(teacher: Teacher) -> Classroom:
    """Adds all three, and returns the first.

    Its answers are saved in batches, so that a real class playing on this server is not held up.
    """
    with accounts_lock():
        if existing := teacher.classrooms.filter(kind=Classroom.Kind.SAMPLE).first():
            return existing
        classrooms = [_enrolled(teacher, name, 100 * place + 1) for place, name in enumerate(_ROSTERS, 1)]
    morning = timezone.now().replace(hour=9, minute=0, second=0, microsecond=0)
    terms = _terms(morning)
    progress.expect(lambda: sum(len(term) for term, _ in terms))
    for classroom, (term, story) in zip(classrooms, terms, strict=True):
        simulate(classroom, sorted(term, key=lambda each: each.start), Dice(classroom.name), story)
        catch_up(classroom.pk)
    return classrooms[0]


def _enrolled(teacher: Teacher, name: str, first_id: int) -> Classroom:
    classroom = teacher.classrooms.create(name=name, kind=Classroom.Kind.SAMPLE)
    Student.objects.bulk_create(
        Student(classroom=classroom, given=given, family=family, school_id=f"{number:04}")
        for number, (given, family) in enumerate(map(str.split, _ROSTERS[name].split(",")), first_id)
    )
    return classroom


def _terms(today: datetime) -> list[tuple[list[Lesson | Check], Story]]:
    def ago(days: int) -> datetime:
        return today - timedelta(days)

    recall = [
        Lesson(f"{title} (simulated)", ago(days), range(1, last + 1), asked, _PROMPTS, teaches=teaches)
        for days, title, last, asked, teaches in _TERM
    ]
    again = [
        Lesson(f"{title} (simulated)", ago(days), elements, asked, 8, teaches=2.5, reteaching=True)
        for days, title, elements, asked in _RETAUGHT
    ]
    skills = [
        Lesson(f"{title} (simulated)", ago(days), range(1, 21), (), 18, levels, teaches)
        for days, title, levels, teaches in _SKILLS
    ]
    checks = [Check(f"{title} (simulated)", ago(days), _UNIT) for days, title in _CHECKS]
    on_shells = [each for each in recall if each.properties == _SHELLS]
    new = [*_SHELLS, *(each.skill for each in UNITS[_UNIT].scope.skills)]
    story = Story({"shells_and_position": 0.6}, new, ["Hugo"], {"Maya": ago(5)}, {"Finn": ago(16)})
    return [
        ([*recall, *again, *skills, *checks], story),
        ([*on_shells, *skills[:1], *checks[:2]], Story(untaught=new)),
        ([*recall[:1], *checks[:2]], Story(untaught=new)),
    ]
