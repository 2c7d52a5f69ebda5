"""Each table moves every `period` × U(0.5, 1.5) seconds, timed from sending until all four seats have it.

A table whose last move is undelivered has to wait, so overload shows as `moves_s` falling below `offered_s`.
"""

import asyncio
import gc
import random
import sys
import time

from tests.load.usage import percentiles

WARM_MOVES, WARM_SECONDS = 400, 3
SLOW_SECONDS = 10  # the peer gives a move up after this long
LOST_SECONDS = 60  # a move that has not reached every seat by then counts as lost
PROMPT_SECONDS, THINKING_SECONDS = 8, 2
MOST_PLANNED = 60  # moves for each table. In a longer run the rest are chosen as it goes
MEMORY_SECONDS = 60
OPENING_SECONDS = 11  # opened at one instant, the dashboards would refresh in step for the whole run


class Run:
    def __init__(self, crowd, options):
        self.crowd, self.period, self.seconds = crowd, options.period, options.seconds
        self.moves, self.answers, self.memory = [], [], []
        self.lost, self.broken = 0, set()

    async def move(self, table):
        try:
            async with asyncio.timeout(LOST_SECONDS):
                self.moves.append(await table.move())
        except (TimeoutError, AssertionError) as problem:
            print(f"Table {table.pk}: {problem!r}", file=sys.stderr)
            self.lost += isinstance(problem, TimeoutError)
            self.broken.add(table)

    async def warm_up(self):
        """Unpaced moves, four tables at a time, to fill the server's caches."""
        end = time.monotonic() + WARM_SECONDS

        async def hurry(tables):
            for count in range(WARM_MOVES // 4):
                if (
                    tables
                    and time.monotonic() < end
                    and (table := tables[count % len(tables)]) not in self.broken
                ):
                    await self.move(table)

        await asyncio.gather(*(hurry(self.crowd.tables[first::4]) for first in range(4)))
        self.moves.clear()

    async def play(self, table, end):
        at = time.monotonic() + random.uniform(0, self.period)
        while max(at, time.monotonic()) < end and table not in self.broken:
            await asyncio.sleep(at - time.monotonic())
            await self.move(table)
            at += self.period * random.uniform(0.5, 1.5)

    async def answer(self, table, student, end):
        at = time.monotonic() + random.uniform(0, PROMPT_SECONDS)
        end -= THINKING_SECONDS  # so that the last answers come before the end, and not all at it
        while max(at, time.monotonic()) < end:
            await asyncio.sleep(at - time.monotonic())
            while time.monotonic() < end:
                if (seconds := await table.answer_prompt(student, THINKING_SECONDS)) is not None:
                    self.answers.append(seconds)
                    break
                await asyncio.sleep(self.period)  # it is their turn
            at += PROMPT_SECONDS

    async def drop(self, page, seconds, end):
        while (at := time.monotonic() + seconds * random.uniform(0, 2)) < end:
            await asyncio.sleep(at - time.monotonic())
            if page.socket:
                page.cut_off()

    async def watch_memory(self, meter):
        for _ in range(int(self.seconds // MEMORY_SECONDS)):
            await asyncio.sleep(MEMORY_SECONDS)
            self.memory.append(meter.rss_mb())


async def measure_play(crowd, meter, options):
    run = Run(crowd, options)
    async with crowd.seated():
        if options.prompts:
            await crowd.open_dashboards(OPENING_SECONDS)
        await run.warm_up()
        for table in crowd.tables:
            table.plan(min(MOST_PLANNED, 1.3 * options.seconds / options.period + 2))
            await asyncio.sleep(0)
        gc.freeze()  # or a collection here would be timed as the server's delay
        await asyncio.sleep(0.5)

        print("Measuring", file=sys.stderr)
        received, before = sum(page.received for page in crowd.pages), meter.read()
        end = time.monotonic() + options.seconds
        work = [run.play(table, end) for table in crowd.tables]
        if options.prompts:
            work += [run.answer(table, student, end) for table in crowd.tables for student in table.pages]
        if options.drop:
            work += [run.drop(page, options.drop, end) for page in crowd.pages]
        await asyncio.gather(*work, run.watch_memory(meter))
        count = len(run.moves)
        figures = percentiles(run.moves) | meter.since(before, count)
        received = sum(page.received for page in crowd.pages) - received

        discrepancies = crowd.discrepancies()
        print(*discrepancies[:10], sep="\n", end="\n" if discrepancies else "", file=sys.stderr)
        figures |= {
            "n": count,
            "lost": run.lost + len(discrepancies),
            "over_10_s": sum(seconds > SLOW_SECONDS for seconds in run.moves),
            "errors": len(crowd.ledger.refusals),
            "offered_s": len(crowd.tables) / options.period,
            "bytes_a_seat": round(received / 4 / max(count, 1)),
            "reconnections": sum(page.connections - 1 for page in crowd.pages),
            "games_finished": crowd.ledger.games_finished,
        }
        if options.prompts:
            figures |= {"answers": len(run.answers)} | percentiles(run.answers, "answer_")
            figures["answers_not_in_reports"] = crowd.records.answers_not_in_reports()
        return figures | ({"rss_mb_each_minute": run.memory} if run.memory else {})
