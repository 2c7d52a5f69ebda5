"""What the server's processes use."""

import math
import time
from contextlib import suppress
from dataclasses import dataclass

import psutil


def percentiles(seconds, prefix=""):
    """In milliseconds, by nearest rank."""
    ranked = sorted(seconds)
    return {
        f"{prefix}p{rank}": round(1000 * ranked[math.ceil(rank * len(ranked) / 100) - 1], 2)
        if ranked
        else None
        for rank in (50, 95, 99)
    }


def total(parents, measure):
    found = 0
    for process in (each for parent in parents for each in (parent, *parent.children(recursive=True))):
        with suppress(psutil.NoSuchProcess):
            found += measure(process)
    return found


def cpu_seconds(process):
    return sum(process.cpu_times()[:4])  # its own, and that of children that have ended


@dataclass(frozen=True)
class Reading:
    """Seconds so far."""

    wall: float
    server: float  # the services included
    services: float
    driver: float
    machine: float
    stolen: float  # from a virtual machine, by its host


@dataclass
class Meter:
    ours: list  # the web server and the worker
    services: list  # PostgreSQL and Redis

    def rss_mb(self):
        return round(total(self.ours, lambda process: process.memory_info().rss) / 2**20, 1)

    def read(self):
        services, machine = total(self.services, cpu_seconds), psutil.cpu_times()
        server = total(self.ours, cpu_seconds) + services
        busy = machine.user + machine.nice + machine.system
        stolen = getattr(machine, "steal", 0)
        return Reading(time.monotonic(), server, services, time.process_time(), busy, stolen)

    def since(self, before, moves):
        now = self.read()
        wall, server, driver = now.wall - before.wall, now.server - before.server, now.driver - before.driver
        return {
            "moves_s": round(moves / wall, 1),
            "cpu_ms": round(1000 * server / max(moves, 1), 2),
            "services_cpu_ms": round(1000 * (now.services - before.services) / max(moves, 1), 2),
            "rss_mb": self.rss_mb(),
            "driver_cpu_pct": round(100 * driver / wall, 1),
            "other_cpu_pct": round(100 * (now.machine - before.machine - server - driver) / wall),
            "stolen_cpu_pct": round(100 * (now.stolen - before.stolen) / wall / psutil.cpu_count()),
            "load1": round(psutil.getloadavg()[0], 2),
        }
