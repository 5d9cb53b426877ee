"""The server's memory over fifteen minutes of users who come, upload new files, and go."""

import asyncio
import itertools
import time
from collections.abc import Iterator

import psutil

from benchmarks import tables
from benchmarks.timing import table
from tests.server import serving
from tests.user import User

MINUTES, USERS, UPLOADS_A_VISIT = 15, 4, 5


async def visit_repeatedly(url: str, content: bytes, serial: Iterator[int], end: float) -> int:
    errors = 0
    while time.monotonic() < end:
        async with User(url, "data=uploads") as user:
            for _ in range(UPLOADS_A_VISIT):
                # A new header makes each file new to the caches.
                await user.upload(b"c%d" % next(serial) + content)
                for stop in range(4):
                    await user.slide("K", stop)
                    await asyncio.sleep(0.5)
        errors += user.errors
    return errors


async def measure(url: str, process: psutil.Process) -> None:
    content, serial, end = tables.csv("mixed", 20_000, 20), itertools.count(), time.monotonic() + 60 * MINUTES
    visits = asyncio.gather(*(visit_repeatedly(url, content, serial, end) for _ in range(USERS)))
    megabytes = {}
    for minute in range(1, MINUTES + 1):
        await asyncio.sleep(60)
        megabytes[f"{minute} min"] = f"{process.memory_info().rss / 2**20:,.0f}"
    errors = sum(await visits)
    table([{"After": "Memory, MB"} | dict(itertools.islice(megabytes.items(), 0, None, 2))])
    print(f"\n{next(serial):,} uploads of {len(content) / 1e6:.1f} MB, {errors} errors.")


def run() -> None:
    with serving() as server:
        asyncio.run(measure(server.url, psutil.Process(server.process.pid)))
