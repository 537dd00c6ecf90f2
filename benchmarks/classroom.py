"""Many visitors on one process. Times run from a request to the end of its reply, without drawing."""

import asyncio
import time
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass

import numpy as np

from benchmarks.serving import Server
from benchmarks.visitor import Visitor

_PERIOD = 2.0
Behaviour = Callable[[Visitor, float, list[float]], Awaitable[None]]


@dataclass(frozen=True)
class Outcome:
    p50_ms: float
    p95_ms: float
    cpu_share: float
    megabytes: float
    megabytes_each: float
    errors: int


async def moving(visitor: Visitor, end: float, times: list[float]) -> None:
    """Move a slider every two seconds, waiting for each answer."""
    await asyncio.sleep(visitor.random.uniform(0, _PERIOD))
    while (start := time.monotonic()) < end:
        times.append(await visitor.move_slider())
        await asyncio.sleep(max(0, min(start + _PERIOD, end) - time.monotonic()))


def dragging(frame_counts: list[int]) -> Behaviour:
    """Like `moving`, but always asking for frames that nobody has had, which is the most that a drag can cost."""

    async def ask(visitor: Visitor, end: float) -> None:
        while time.monotonic() < end:
            frame_counts.append(count := await visitor.fetch_frames())
            await asyncio.sleep(0 if count else 0.7)  # static/frames.js waits as long after an empty reply.

    async def behave(visitor: Visitor, end: float, times: list[float]) -> None:
        await asyncio.gather(moving(visitor, end, times), ask(visitor, end))

    return behave


def run(server: Server, link: str, visitors: int, seconds: float = 15, behave: Behaviour = moving) -> Outcome:
    """`{}` in the link stands for each visitor's number."""

    async def lecture() -> Outcome:
        await (await Visitor.join(server.port, link.format(0))).socket.close()  # pay for the imports first
        empty = server.megabytes
        class_ = await asyncio.gather(
            *(Visitor.join(server.port, link.format(seed), seed) for seed in range(visitors))
        )
        times: list[float] = []
        cpu, start = server.cpu_seconds, time.monotonic()
        results = await asyncio.gather(
            *(behave(each, start + seconds, times) for each in class_), return_exceptions=True
        )
        elapsed, megabytes = time.monotonic() - start, server.megabytes
        share = (server.cpu_seconds - cpu) / elapsed
        await asyncio.gather(*(each.socket.close() for each in class_))
        p50, p95 = np.percentile(times, [50, 95]) * 1000
        errors = sum(result is not None for result in results)
        return Outcome(p50, p95, share, megabytes, (megabytes - empty) / visitors, errors)

    return asyncio.run(lecture())


def cpu_ms_per_release(servers: Sequence[Server], rounds: int = 8) -> list[float]:
    """For each server. They take turns, so that a slow spell of the machine falls on all of them."""
    visitors, moves = 10, 6

    async def cost(server: Server, class_: list[Visitor]) -> float:
        before = server.cpu_seconds
        for _ in range(moves):
            await asyncio.gather(*(each.move_slider() for each in class_))
        return 1000 * (server.cpu_seconds - before) / (visitors * moves)

    async def lecture() -> list[float]:
        classes = [
            [await Visitor.join(each.port, "coin", seed) for seed in range(visitors)] for each in servers
        ]
        costs = [
            [await cost(*pair) for pair in zip(servers, classes, strict=True)] for _ in range(1 + rounds)
        ]
        await asyncio.gather(*(each.socket.close() for class_ in classes for each in class_))
        return np.mean(costs[1:], axis=0).tolist()  # The first round pays for the imports.

    return asyncio.run(lecture())


async def upload_and_leave(server: Server, rows: int) -> None:
    content = b"task,hours\n" + b"".join(
        b"task %d,%.2f\n" % (row, 0.5 + row % 97 / 10) for row in range(rows)
    )
    newcomer = await Visitor.join(server.port, "durations")
    await newcomer.upload(content)
    await newcomer.socket.close()
    if f"stats%3A{rows}" not in newcomer.query:
        raise RuntimeError("the file did not reach the page")


def large_uploads(server: Server, visitors: int = 10) -> list[float]:
    """Megabytes after each visitor has used a file of a million rows and left."""
    sizes = []
    for _ in range(visitors):
        asyncio.run(upload_and_leave(server, 1_000_000))
        time.sleep(0.3)
        sizes.append(server.megabytes)
    return sizes


def soak(server: Server, minutes: int, visitors: int = 100) -> tuple[list[float], int]:
    """Megabytes after each minute, and the number of uploads. Every five seconds a newcomer uploads a file."""

    async def uploads(end: float) -> int:
        done = 0
        while time.monotonic() < end - 5:
            await upload_and_leave(server, 50_000)
            done += 1
            await asyncio.sleep(5)
        return done

    async def lecture() -> tuple[list[float], int]:
        class_ = await asyncio.gather(*(Visitor.join(server.port, "coin", seed) for seed in range(visitors)))
        end, sizes = time.monotonic() + 60 * minutes, []
        work = asyncio.gather(uploads(end), *(moving(each, end, []) for each in class_))
        for _ in range(minutes):
            await asyncio.sleep(60)
            sizes.append(server.megabytes)
        return sizes, (await work)[0]

    return asyncio.run(lecture())
