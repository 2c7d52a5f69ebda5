"""How far a teacher's long request has got, for the button that sent it to show.

It is kept in a cache that a school's processes share, since a backup may not write to the database.
"""

import hashlib
import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from typing import Any

from django.core.cache import caches

logger = logging.getLogger(__name__)

KEPT_SECONDS = 60


@dataclass
class _Meter:
    key: str
    steps: int = 0
    done: int = 0
    percent: int = 0


_meter: ContextVar[_Meter | None] = ContextVar("meter", default=None)


@contextmanager
def watched(request: Any) -> Iterator[None]:
    """Outside this, `expect` and `advance` do nothing."""
    before = _meter.set(_Meter(_key(request.user.pk, request.POST.get("form_id", ""))))
    try:
        yield
    finally:
        _meter.reset(before)


def expect(count_steps: Callable[[], int]) -> None:
    if meter := _meter.get():
        meter.steps += count_steps()


def advance() -> None:
    if not (meter := _meter.get()):
        return
    meter.done += 1
    percent = min(99, 100 * meter.done // max(meter.steps, 1))  # the reply itself says that it is finished
    if percent > meter.percent:
        meter.percent = percent
        try:
            caches["progress"].set(meter.key, percent, KEPT_SECONDS)
        except Exception as problem:  # naming Redis's own errors would load its client on a laptop
            logger.warning("Progress cannot be shown: %s", problem)
            _meter.set(None)


def percent_of(teacher_id: int, form_id: str) -> int | None:
    """None while the request waits for its turn."""
    try:
        percent: int | None = caches["progress"].get(_key(teacher_id, form_id))
    except Exception:
        return None
    return percent


def _key(teacher_id: int, form_id: str) -> str:
    return hashlib.sha256(f"{teacher_id}:{form_id}".encode()).hexdigest()
