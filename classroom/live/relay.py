"""Carries notices between a school's web processes, through Redis."""

import asyncio
import logging
import secrets

from pydantic_core import from_json, to_json
from redis import RedisError
from redis.asyncio import Redis

from classroom.live.hub import Hub
from classroom.live.notices import Notice
from games.snapshot import Row, Snapshot

CHANNEL = "elementarium:notices:2"  # a new form of message takes a new number, since upgrades can overlap
MOST_QUEUED = 10_000
RETRY_SECONDS = 1
QUIET_SECONDS = 5
logger = logging.getLogger(__name__)


class Relay:
    """While Redis is down, pages are kept up to date from the database, and play goes on."""

    def __init__(self, url: str, hub: Hub) -> None:
        self.url, self.hub = url, hub
        self.origin = secrets.token_hex(8).encode()
        self.outbox: asyncio.Queue[Notice | None] = asyncio.Queue()  # None asks everyone to refresh
        self.connected = True

    def send(self, notice: Notice) -> None:
        if self.connected and self.outbox.qsize() < MOST_QUEUED:
            self.outbox.put_nowait(notice)

    async def run(self) -> None:
        while True:
            try:
                await self._relay()
            except* (RedisError, OSError):
                if self.connected:
                    logger.warning("Redis cannot be reached. Pages will read the database until it is back.")
                self.connected = False
            self.hub.refresh_all()
            await asyncio.sleep(RETRY_SECONDS)

    async def _relay(self) -> None:
        redis = Redis.from_url(self.url, socket_timeout=2, socket_connect_timeout=1, retry=None)
        async with (
            redis,
            redis.pubsub(ignore_subscribe_messages=True) as subscription,
            asyncio.TaskGroup() as tasks,
        ):
            await subscription.subscribe(CHANNEL)
            # Notices were lost while Redis was away, or with the process that this one replaces.
            self.connected = True
            self.outbox.put_nowait(None)
            self.hub.refresh_all()
            tasks.create_task(self._publish(redis))
            while True:
                if message := await subscription.get_message(timeout=QUIET_SECONDS):
                    self._receive(message["data"])
                else:
                    await redis.ping()  # a dead connection is silent too

    async def _publish(self, redis: Redis) -> None:
        """All the notices that are waiting go in one message."""
        while True:
            waiting = [await self.outbox.get()]
            waiting += (self.outbox.get_nowait() for _ in range(self.outbox.qsize()))
            await redis.publish(CHANNEL, self.origin + to_json([_packed(each) for each in waiting]))

    def _receive(self, data: bytes) -> None:
        if data.startswith(self.origin):
            return
        for packed in from_json(data[len(self.origin) :]):
            if packed is None:
                self.hub.refresh_all()
                continue
            kind, pk, row = packed
            watched = row and (kind, pk) in self.hub.viewers
            self.hub.deliver(Notice((kind, pk), Snapshot.of(Row(*row)) if watched else None))


def _packed(notice: Notice | None) -> object:
    return notice and (*notice.topic, notice.payload.row if isinstance(notice.payload, Snapshot) else None)
