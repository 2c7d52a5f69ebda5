"""Runs database work for the event loop."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar

from django.conf import settings
from django.db import Error as DatabaseError
from django.db import close_old_connections

T = TypeVar("T")
_pool = ThreadPoolExecutor(settings.THREADS, thread_name_prefix="live")


def _keeping_connection(work: Callable[..., T], *args: Any) -> T:
    """Each thread keeps its connection until it fails: the pool would test it, with a query, every time."""
    try:
        return work(*args)
    except DatabaseError:
        close_old_connections()
        raise


async def in_thread(work: Callable[..., T], *args: Any) -> T:
    return await asyncio.get_running_loop().run_in_executor(_pool, _keeping_connection, work, *args)
