"""A student in Chromium, at a table with three scripted ones, on a server of their own."""

import json
import tempfile
from contextlib import ExitStack, asynccontextmanager, closing
from pathlib import Path

from playwright.async_api import async_playwright

from tests.support import program
from tests.support.browser import CHROMIUMS, LAPTOP
from tests.support.crowd.records import Records, make_lessons
from tests.support.crowd.room import Crowd
from tests.support.processes import Server
from tests.support.wire import wire

GAMES = ["mystery", "elchemy", "periodic"]


class Chromebook:
    """It shows the first student's page. Their scripted page stays open too, as a second tab would."""

    def __init__(self, browser, url, table, slowed):
        self.browser, self.url, self.table, self.slowed = browser, url, table, slowed
        self.student, self.twin = next(iter(table.pages.items()))
        self.context = None

    async def open(self, script=""):
        """With nothing in its cache."""
        await self.close()
        self.context = await self.browser.new_context(viewport=LAPTOP, has_touch=True)
        name, value = self.twin.cookie.split("=", 1)
        await self.context.add_cookies([{"name": name, "value": value, "url": self.url}])
        await self.context.add_init_script(f"sessionStorage['auto-quiz'] = 'false'; {script}")
        self.page = await self.context.new_page()
        self.tools = await self.context.new_cdp_session(self.page)
        await self.slow_down(self.slowed)
        await self.page.goto(self.url + self.twin.path)

    async def slow_down(self, rate):
        await self.tools.send("Emulation.setCPUThrottlingRate", {"rate": rate})

    async def close(self):
        if self.context:
            await self.context.close()

    async def catch_up(self):
        """Until it has drawn the latest move. Playwright's own waits would keep hold of nodes."""
        await self.page.evaluate(
            """async (version) => {
              do await new Promise(requestAnimationFrame);
              while ((have.version ?? 0) < version || stage.dataset.link !== "socket");
            }""",
            self.table.version,
        )

    def right_answer(self):
        """To the student's open prompt."""
        ((card,),) = self.table.records.rows(
            "SELECT card FROM classroom_prompt JOIN classroom_participant ON id = participant_id "
            "WHERE student_id = ?",
            self.student,
        )
        card = json.loads(card)
        return next(each for each in card["options"] or card["correct"] if each in card["correct"])


@asynccontextmanager
async def chromebooks(games, slowed=1, round_trip=0):
    """One for each game, not yet opened."""
    with ExitStack() as running:
        home = Path(running.enter_context(tempfile.TemporaryDirectory(prefix="elementarium-load-"))) / "home"
        lessons = make_lessons(home, games, 4 * len(games), class_size=4)
        web = running.enter_context(Server(home))
        url = f"http://127.0.0.1:{running.enter_context(wire(web.port, round_trip)).port}"
        crowd = Crowd([web.url], lessons, running.enter_context(closing(Records(home))))
        async with async_playwright() as playwright, crowd.seated():
            browser = await playwright.chromium.launch(executable_path=program(*CHROMIUMS))
            yield [Chromebook(browser, url, table, slowed) for table in crowd.tables]
            await browser.close()
