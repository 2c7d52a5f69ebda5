"""A class joins within five seconds, each student on a new device, on a server that has just started."""

import asyncio
import random
import re
import time
from html import unescape

import httpx

from tests.load.usage import percentiles

WITHIN_SECONDS = 5
ASSET = re.compile(r'(?:src|href)="(/static/[^"]+)"')


class Device:
    """It fetches each page's styles, scripts and pictures once, as a browser does."""

    def __init__(self, url):
        self.client = httpx.AsyncClient(
            base_url=url, follow_redirects=True, verify=False, trust_env=False, timeout=30
        )
        self.cached, self.seconds, self.errors = {}, [], 0

    async def open(self, path, form=None):
        began = time.perf_counter()
        page = await (self.client.post(path, data=form) if form else self.client.get(path))
        self.assets = {unescape(each) for each in ASSET.findall(page.text)}
        wanted = sorted(self.assets - self.cached.keys())
        self.cached |= zip(wanted, await asyncio.gather(*map(self.client.get, wanted)), strict=True)
        self.seconds.append(time.perf_counter() - began)
        self.errors += sum(each.status_code != 200 for each in (page, *map(self.cached.get, wanted)))
        self.page = page

    def weight_kb(self):
        """Of the last page with all that it needs, compressed, as if nothing had been cached."""
        parts = (self.page, *map(self.cached.get, self.assets))
        return round(sum(each.num_bytes_downloaded for each in parts) / 1000, 1)


async def join(device, lesson, student):
    await asyncio.sleep(random.uniform(0, WITHIN_SECONDS))
    async with device.client:
        await device.open("/join/")
        first_kb = device.weight_kb()
        await device.open(f"/join/?code={lesson['code']}")
        pin_page = f"/join/pin/?code={lesson['code']}&student={student['id']}"
        await device.open(pin_page)
        token = device.client.cookies["csrftoken"]
        await device.open(pin_page, {"pin": student["pin"], "csrfmiddlewaretoken": token})
        device.errors += device.page.url.path != f"/play/{lesson['session']}/"
        return first_kb, device.weight_kb()


async def measure_arrival(url, lesson, meter):
    students = [student for table in lesson["tables"] for student in table]
    devices = [Device(url) for _ in students]
    before = meter.read()
    weights = await asyncio.gather(*map(join, devices, [lesson] * len(students), students))
    pages = [seconds for device in devices for seconds in device.seconds]
    return (
        percentiles(pages)
        | percentiles([sum(device.seconds) for device in devices], "all_four_pages_")
        | {
            "n": len(pages),
            "errors": sum(device.errors for device in devices),
            "join_page_kb": max(first for first, _ in weights),
            "play_page_kb": max(play for _, play in weights),
        }
        | {key: value for key, value in meter.since(before, len(pages)).items() if key != "moves_s"}
    )
