"""One server under a full classroom. The users run on the same machine."""

import asyncio
import re
import time
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, field
from multiprocessing import get_context
from random import Random

import numpy as np

from benchmarks import tables
from benchmarks.timing import duration, ratio, table
from tests.server import serving
from tests.user import User

SECONDS = 40
ARRIVAL_SECONDS = 15
MOVE_SECONDS = 1 / 60
SHORT_DRAGS = (0.5, 1.5), (1, 5)
LONG_DRAGS = (3, 9), (0.2, 0.6)
"""The seconds for which a user holds a slider, and then rests."""

Habit = tuple[tuple[float, float], tuple[float, float]]


@dataclass
class Record:
    held: float = 0
    frames: list[float] = field(default_factory=list)
    last_frames: list[float] = field(default_factory=list)
    reruns: list[float] = field(default_factory=list)
    errors: int = 0


async def frame(user: User, key: str, stop: int) -> tuple[float, float]:
    """The seconds that it took, and those that the server asks the user to pause for."""
    start = time.perf_counter()
    answer = re.match(r'{"pause":([\d.]+),"frame":{', await user.frame(**{key: user.stops(key)[stop]}))
    assert answer
    return time.perf_counter() - start, float(answer[1])


async def drag(user: User, random: Random, seconds: float, record: Record) -> None:
    """As the browser does: one frame at a time while the slider is held, then a last frame and a rerun together."""
    key, end = random.choice("LK"), time.monotonic() + seconds
    while (left := end - time.monotonic()) > 0:
        taken, pause = await frame(user, key, random.randrange(25))
        record.frames.append(taken)
        await asyncio.sleep(min(max(pause, MOVE_SECONDS - taken), left - taken))
    stop = random.randrange(25)
    (taken, _), rerun = await asyncio.gather(frame(user, key, stop), user.slide(key, stop))
    record.held += seconds
    record.last_frames.append(taken)
    record.reruns.append(rerun)


async def attend(url: str, number: int, start: float, end: float, habit: Habit, record: Record) -> None:
    """Every fifth user first uploads a file of their own."""
    random, (holding, resting) = Random(number), habit
    await asyncio.sleep(random.uniform(0, max(start - time.monotonic() - 2, 0)))
    uploads = number % 5 == 4
    async with User(url, "data=uploads" * uploads) as user:
        if uploads:
            await user.upload(tables.csv("mixed", 2_000, 20, seed=number))
        await asyncio.sleep(start - time.monotonic() + random.uniform(0, 3))
        while time.monotonic() < end:
            await drag(user, random, random.uniform(*holding), record)
            await asyncio.sleep(random.uniform(*resting))
    record.errors += user.errors


def large_job(url: str, content: bytes, start: float) -> float:
    """The seconds from a million-row upload to its tree. It has a process of its own, so as not to slow the others."""

    async def upload() -> float:
        async with User(url, "data=uploads") as user:
            await asyncio.sleep(start - time.monotonic())
            await user.upload(content)
            assert "leaves" in user.headline and not user.errors
            return time.monotonic() - start

    return asyncio.run(upload())


async def lesson(url: str, users: int, seconds: float, habit: Habit = SHORT_DRAGS) -> Record:
    start, record = time.monotonic() + ARRIVAL_SECONDS * (users > 1), Record()
    await asyncio.gather(*(attend(url, number, start, start + seconds, habit, record) for number in range(users)))
    return record


def p95(times: list[float], alone: list[float]) -> str:
    return f"{duration(np.quantile(times, 0.95))}, {ratio(np.quantile(times, 0.95), np.quantile(alone, 0.95))}"


async def measure(url: str) -> None:
    async with User(url):
        pass  # start the engine
    content = tables.csv("mixed", 1_000_000, 20)
    alone = await lesson(url, 1, SECONDS, (SHORT_DRAGS[0], LONG_DRAGS[1]))
    lessons = {
        "1 user": alone,
        "100 users, short drags": await lesson(url, 100, SECONDS),
        "100 users, all dragging": await lesson(url, 100, SECONDS, LONG_DRAGS),
    }
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        job = pool.submit(large_job, url, content, time.monotonic() + ARRIVAL_SECONDS)
        lessons["40 users, during a million-row job"] = await lesson(url, 40, 4)

    table(
        {
            "Load": title,
            "Drags": len(record.reruns),
            "Errors": record.errors,
            "Frames a second, each": f"{len(record.frames) / record.held:.1f}",
            "A frame, p95": duration(np.quantile(record.frames, 0.95)),
            "Release to last frame, p95": p95(record.last_frames, alone.last_frames),
            "Release to end of rerun, p95": p95(record.reruns, alone.reruns),
        }
        for title, record in lessons.items()
    )
    print(f"\nThe million-row job took {duration(job.result())} from upload to tree.")


def run() -> None:
    with serving() as server:
        asyncio.run(measure(server.url))
