"""One server under a full classroom. The users run on the same machine."""

import asyncio
import time
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from random import Random

import numpy as np

from benchmarks import tables
from benchmarks.timing import duration, ratio, table
from tests.server import serving
from tests.user import User

SECONDS = 60
ARRIVAL_SECONDS = 15


async def attend(url: str, number: int, start: float, end: float) -> tuple[list[float], int]:
    """Move a slider every 1 to 5 seconds. Every fifth user first uploads a file of their own."""
    random, times = Random(number), []
    await asyncio.sleep(random.uniform(0, max(start - time.monotonic() - 2, 0)))
    uploads = number % 5 == 4
    async with User(url, "data=uploads" * uploads) as user:
        if uploads:
            await user.upload(tables.csv("mixed", 2_000, 20, seed=number))
        await asyncio.sleep(start - time.monotonic() + random.uniform(0, 3))
        while time.monotonic() < end:
            times.append(await user.slide(random.choice("LK"), random.randrange(25)))
            await asyncio.sleep(random.uniform(1, 5))
    return times, user.errors


def large_job(url: str, content: bytes, start: float) -> float:
    """The seconds from a million-row upload to its tree. It has a process of its own, so as not to slow the others."""

    async def upload() -> float:
        async with User(url, "data=uploads") as user:
            await asyncio.sleep(start - time.monotonic())
            await user.upload(content)
            assert "leaves" in user.headline and not user.errors
            return time.monotonic() - start

    return asyncio.run(upload())


async def lesson(url: str, users: int, seconds: float) -> tuple[list[float], int]:
    start = time.monotonic() + ARRIVAL_SECONDS
    outcomes = await asyncio.gather(*(attend(url, number, start, start + seconds) for number in range(users)))
    return [taken for times, _ in outcomes for taken in times], sum(errors for _, errors in outcomes)


async def measure(url: str) -> None:
    async with User(url):
        pass  # start the engine
    content = tables.csv("mixed", 1_000_000, 20)
    lessons = {"1 user": await lesson(url, 1, 2 * SECONDS), "100 users": await lesson(url, 100, SECONDS)}
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        job = pool.submit(large_job, url, content, time.monotonic() + ARRIVAL_SECONDS)
        lessons["40 users, during a million-row job"] = await lesson(url, 40, 4)

    alone = np.quantile(lessons["1 user"][0], 0.95)
    table(
        {
            "Load": title,
            "Moves": len(times),
            "Errors": errors,
            "Median": duration(np.median(times)),
            "p95": duration(np.quantile(times, 0.95)),
            "p95 against one user's": ratio(np.quantile(times, 0.95), alone),
            "Slowest": duration(max(times)),
        }
        for title, (times, errors) in lessons.items()
    )
    print(f"\nThe million-row job took {duration(job.result())} from upload to tree.")


def run() -> None:
    with serving() as server:
        asyncio.run(measure(server.url))
