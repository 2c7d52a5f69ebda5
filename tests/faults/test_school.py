"""Two web processes, a worker, PostgreSQL and Redis, broken in turn. See `in_play` for what must hold."""

import asyncio
import operator
import signal
from asyncio import to_thread

import pytest

from tests.faults.trial import in_play
from tests.support import run_async
from tests.support.commands import manage
from tests.support.crowd.page import Page


@run_async
async def test_a_web_process_is_killed(school):
    async with in_play(school) as trial:
        for web in school.webs:
            await to_thread(web.restart)
            await trial.play_goes_on()
        assert min(page.connections for page in trial.crowd.pages) >= 2


@run_async
async def test_the_worker_is_killed(school):
    async with in_play(school) as trial:
        assert "The server is well" in await trial.status()
        school.worker.kill()
        await trial.play_goes_on(10)
        status = await trial.status()
        assert "Worker Not well" in status
        assert "They lack" in status
        await to_thread(school.worker.start)


@run_async
async def test_redis_stops_and_comes_back_empty(school):
    async with in_play(school) as trial:
        await to_thread(school.school.redis.stop, crash=True)
        await trial.play_goes_on()
        assert "Redis Not well" in await trial.status()
        await to_thread(school.school.redis.start)
        await trial.play_goes_on()
    assert "Redis Well" in await trial.status()


@run_async
async def test_redis_hangs_without_closing_its_connections(school):
    def noticed():
        return [web.output.count("Redis cannot be reached") for web in school.webs]

    async with in_play(school) as trial:
        redis, before = school.school.redis.process, noticed()
        redis.send_signal(signal.SIGSTOP)
        try:
            await trial.play_goes_on()
            await trial.until(lambda: all(map(operator.gt, noticed(), before)))
        finally:
            redis.send_signal(signal.SIGCONT)
        await trial.play_goes_on()


@run_async
async def test_postgresql_crashes_and_restarts(school):
    async with in_play(school) as trial:
        await to_thread(school.school.postgres.stop, crash=True)
        assert "database cannot be used" in await trial.status()
        await to_thread(school.school.postgres.start)
        await trial.play_goes_on()


@run_async
async def test_postgresql_refuses_writes(school):
    def set_read_only(value):
        school.school.postgres.execute(f"ALTER SYSTEM SET default_transaction_read_only = {value}")
        school.school.postgres.execute("SELECT pg_reload_conf()")

    async with in_play(school) as trial:
        set_read_only("on")
        await trial.until(lambda: all(table.in_trouble for table in trial.crowd.tables))
        assert "Database Not well" in await trial.status()
        set_read_only("off")
        await trial.play_goes_on()


@run_async
async def test_of_two_moves_at_one_instant_from_two_processes_exactly_one_is_made(school):
    async with in_play(school, games=["elchemy"], begin=False) as trial:
        (table,) = trial.crowd.tables
        twins = {}
        for student, page in table.pages.items():
            elsewhere = next(web.url for web in school.webs if web.url != page.url)
            twins[student] = twin = Page(elsewhere, page.path, page.cookie)
            trial.crowd.open(twin)
            await twin.until(lambda twin=twin: twin.table)
        for turn in range(20):
            student, submission = await table.next_submission()
            resent = turn % 2  # the same submission twice, or two tabs' own
            submission |= {"id": f"resent-{turn}"} if resent else {}
            both = (table.pages[student].submit(**submission), twins[student].submit(**submission))
            accepted = [ack for ack in await asyncio.gather(*both) if "say" not in ack]
            assert len(accepted) == (2 if resent else 1)
            await table.made(student, submission, accepted[0])


RENAME = """
from classroom.live.notices import notify
from classroom.models import Student
Student.objects.filter(pk={0}).update(given="Zebedee")
notify("student", {0})
"""


@run_async
async def test_a_command_can_wake_a_page(school):
    async with in_play(school, games=["elchemy"], begin=False) as trial:
        (table,) = trial.crowd.tables
        student, page = next(iter(table.pages.items()))
        await to_thread(manage, school.home, "shell", "-c", RENAME.format(student), **school.env)
        await page.until(lambda: "Zebedee" in "".join(page.parts.values()))


HALF_DONE = """
from types import SimpleNamespace
from classroom import progress
with progress.watched(SimpleNamespace(user=SimpleNamespace(pk=1), POST={"form_id": "a"})):
    progress.expect(lambda: 2)
    progress.advance()
"""
HOW_FAR = "from classroom import progress; print(progress.percent_of(1, 'a'))"


def test_any_process_knows_how_far_long_work_has_got_and_it_goes_on_without_redis(school):
    def shell(code):
        return manage(school.home, "shell", "-v0", "-c", code, **school.env).stdout

    shell(HALF_DONE)
    assert shell(HOW_FAR) == "50\n"
    school.school.redis.stop()
    try:
        assert shell(HALF_DONE + HOW_FAR) == "None\n"
    finally:
        school.school.redis.start()


COUNT_PREPARED = """
from django.db import connection
from games.statements import Statement
print(Statement("SELECT COUNT(*) FROM pg_prepared_statements").run(connection, []).rows)
"""


@pytest.mark.parametrize(("setting", "count"), [("true", 1), ("false", 0)])
def test_statements_are_prepared_unless_a_pooler_could_not_follow_them(school, setting, count):
    env = school.env | {"ELEMENTARIUM_PREPARED_STATEMENTS": setting}
    assert manage(school.home, "shell", "-v0", "-c", COUNT_PREPARED, **env).stdout == f"[({count},)]\n"
