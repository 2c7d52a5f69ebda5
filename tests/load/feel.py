"""What a student feels on a cheap Chromebook and school Wi-Fi. The last line of output is JSON, in ms."""

import argparse
import asyncio
import json
import statistics
import sys
import time
from pathlib import Path

from tests.load.chromebook import GAMES, chromebooks
from tests.load.usage import percentiles

STOPWATCH = Path(__file__).with_name("stopwatch.js").read_text()
ROUND_TRIP = 0.1
AIMING, PRESSING = 0.5, 0.08  # seconds: a quick student's, from a control appearing, and on the glass
TARGETS = {"first_page": 2000, "felt_p95": 100, "result_p95": 1000 * ROUND_TRIP + 150}


class Finger:
    def __init__(self, book):
        self.page, self.tools, self.taps = book.page, book.tools, []

    async def tap(self, selector, sends=True):
        control = self.page.locator(f"{selector} >> visible=true").first
        await self.page.locator("#turn-sign").wait_for(state="hidden")
        spot = await control.evaluate(
            """(control) => {
              control.scrollIntoView({ block: "nearest", behavior: "instant" });
              const aim = control.querySelector(".ring") ?? control;
              const { x, y, width, height } = aim.getBoundingClientRect();
              return { x: x + width / 2, y: y + height / 2 };
            }"""
        )
        await control.evaluate("(control, sends) => stopwatch.watch(control, sends)", sends)
        await asyncio.sleep(AIMING)
        await asyncio.gather(self.touch("touchStart", [spot]), self.touch("touchEnd", [], after=PRESSING))
        async with asyncio.timeout(20):
            self.taps.append(await self.page.evaluate("stopwatch.tap") | {"on": selector})

    async def touch(self, kind, points, after=0):
        await asyncio.sleep(after)
        await self.tools.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})

    async def answer(self, reply):
        """With no reply, gets it wrong."""
        if await self.page.locator(".cover .typed input").count():
            await self.page.locator(".cover .typed input").fill(reply or "2")
            await self.tap(".cover .typed button")
        else:
            await self.tap(f'.cover .option[value="{reply}"]' if reply else ".cover .unsure")

    async def move(self, move):
        """Returns False for the few kinds of move that need a list or a dialog."""
        match move:
            case {"kind": "ask", "element": element, "target": target}:
                await self.tap(f'.ec-picker label:has([value="{element}"])', sends=False)
                await self.tap(f'.ec-targets [value="{target}"]')
            case {"kind": "spend" | "collect" | "glide" as way, "trend": trend, "to": to}:
                if not await self.page.locator(f'.pt-trend [value="{trend}"]').is_checked():
                    await self.tap(f'.pt-trend:has([value="{trend}"])', sends=False)
                await self.tap(f'.pt-spaces [data-to="{to}"]', sends=False)
                await self.tap(f'[data-way="{way}"]')
            case _:
                offered = await self.page.locator("[data-move]:not(form) >> visible=true").evaluate_all(
                    "(controls) => controls.map((control) => control.dataset.move)"
                )
                if not (same := [each for each in offered if json.loads(each) == move]):
                    return False
                await self.tap(f"[data-move='{same[0]}']")
        return True


async def play(book, finger):
    """The table's next move, by tapping if it is this student's."""
    table = book.table
    table.plan(1)
    if table.finished or table.students[table.script[0][0]] != book.student:
        return await table.move()
    student, submission = await table.next_submission()
    await book.catch_up()
    if submission["act"] == "vote":
        await finger.answer(submission["reply"])
    elif not await finger.move(submission["move"]):
        return await table.made(student, submission, await book.twin.submit(**submission))
    return await table.made(student, submission, {"ack": ""})


async def answer(book, finger):
    """A question between turns. Six in seven are answered rightly, which brings streaks and confetti."""
    table = book.table
    while any(table.students[due.seat] == book.student for due in table.engine.to_act(table.state)):
        await table.move()
    await book.catch_up()
    await finger.tap("[data-act=quiz]")
    await finger.answer(book.right_answer() if len(finger.taps) % 14 != 13 else "")


async def real_slowdown(book):
    """How much slower the page draws the same moves. In a virtual machine it is more than was asked for."""
    await book.open(STOPWATCH)
    await book.catch_up()
    await book.page.evaluate("stopwatch.record()")
    for _ in range(12):
        await book.table.move()
        await book.catch_up()
    ratios = []
    for _ in range(7):
        await book.slow_down(1)
        plain = await book.page.evaluate("stopwatch.replay()")
        await book.slow_down(book.slowed)
        ratios.append(await book.page.evaluate("stopwatch.replay()") / plain)
    await book.close()
    return round(statistics.median(ratios), 1)


async def measure(book, step, seconds):
    await book.open(STOPWATCH)
    first_page = await book.page.evaluate("stopwatch.usable")
    finger, end = Finger(book), time.monotonic() + seconds
    while time.monotonic() < end or not finger.taps:
        await step(book, finger)
    await book.close()
    sent = [tap for tap in finger.taps if "result" in tap]
    assert min(tap["heard"] for tap in sent) >= 1000 * ROUND_TRIP, "the delay did not reach the socket"
    for name, taps in (("felt", finger.taps), ("result", sent)):
        slowest = max(taps, key=lambda tap: tap[name])
        print(f"Slowest {name}: {slowest[name]:.0f} ms, on {slowest['on']}", file=sys.stderr)
    figures = {"taps": len(finger.taps), "sent": len(sent), "first_page": first_page}
    figures |= percentiles([tap["felt"] / 1000 for tap in finger.taps], "felt_")
    figures |= percentiles([tap["result"] / 1000 for tap in sent], "result_")
    return {name: round(value) for name, value in figures.items() if not name.endswith("p99")}


async def main(options):
    rows = [*((game, game, play) for game in GAMES), ("question", "mystery", answer)]
    async with chromebooks([game for _, game, _ in rows], options.slowed, ROUND_TRIP) as books:
        figures = {
            name: await measure(book, step, options.seconds) | {"slowed": await real_slowdown(book)}
            for (name, _, step), book in zip(rows, books, strict=True)
        }
    worst = {
        name: round(max(row[name] for row in figures.values()) / most, 2) for name, most in TARGETS.items()
    }
    print(json.dumps(figures | {"worst_to_target": worst}))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="python -m tests.load.feel", description=__doc__)
    parser.add_argument("--seconds", type=float, default=120, help="for each game, and for questions")
    parser.add_argument("--slowed", type=float, default=4, help="Chromium's setting for a slower CPU")
    asyncio.run(main(parser.parse_args()))
