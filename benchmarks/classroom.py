"""Many visitors on one process. Times run from a request to the end of its reply, without drawing."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from dataclasses import dataclass

import numpy as np

from benchmarks.serving import Server
from benchmarks.visitor import Visitor
from mapmle_ui.charts.live import PACING

_PERIOD = 2.0
_FRAME = 0.03  # a browser draws one reply before it asks for the next
Behaviour = Callable[[Visitor, float, list[float]], Awaitable[None]]


@dataclass(frozen=True)
class Outcome:
    p50_ms: float
    p95_ms: float
    releases_a_second: float
    cpu_share: float
    megabytes: float
    errors: int


async def moving(visitor: Visitor, end: float, times: list[float]) -> None:
    """Move a slider every two seconds, waiting for each answer."""
    await asyncio.sleep(visitor.random.uniform(0, _PERIOD))
    while (start := time.monotonic()) < end:
        times.append(await visitor.move_slider())
        await asyncio.sleep(max(0, min(start + _PERIOD, end) - time.monotonic()))


def dragging(backs_off: bool, held_times: list[float]) -> Behaviour:
    """Drag without pause, letting go every two seconds. `backs_off` follows the rule of drag.js."""

    async def behave(visitor: Visitor, end: float, times: list[float]) -> None:
        await asyncio.sleep(visitor.random.uniform(0, _PERIOD))
        slow, rests, rest_until = 0, 0, 0.0
        while (start := time.monotonic()) < end:
            while time.monotonic() < start + _PERIOD:
                if time.monotonic() >= rest_until:
                    held_times.append(seconds := await visitor.report_held())
                    waited_ms = (seconds - _FRAME) * 1000  # drawing does not count as waiting
                    slow, rests = (slow + 1, rests) if waited_ms > PACING["slow_ms"] else (0, 0)
                    if backs_off and slow >= 2:
                        rest = min(PACING["rest_ms"] * 2**rests, PACING["longest_rest_ms"])
                        rest_until, rests = time.monotonic() + rest / 1000, rests + 1
                await asyncio.sleep(_FRAME)
            times.append(await visitor.move_slider())

    return behave


def run(server: Server, page: str, visitors: int, seconds: float = 20, behave: Behaviour = moving) -> Outcome:
    async def lecture() -> Outcome:
        await (await Visitor.join(server.port, page)).socket.close()  # pay for the imports first
        class_ = await asyncio.gather(*(Visitor.join(server.port, page, seed) for seed in range(visitors)))
        times: list[float] = []
        cpu, start = server.cpu_seconds, time.monotonic()
        results = await asyncio.gather(
            *(behave(each, start + seconds, times) for each in class_), return_exceptions=True
        )
        elapsed, megabytes = time.monotonic() - start, server.megabytes
        share = (server.cpu_seconds - cpu) / elapsed
        await asyncio.gather(*(each.socket.close() for each in class_))
        p50, p95 = np.percentile(times, [50, 95]) * 1000
        return Outcome(
            p50, p95, len(times) / elapsed, share, megabytes, sum(result is not None for result in results)
        )

    return asyncio.run(lecture())


def soak(server: Server, minutes: int, visitors: int = 100) -> tuple[list[float], int]:
    """Megabytes after each minute, and the number of uploads. Every five seconds a newcomer uploads a file."""
    content = b"task,hours\n" + b"".join(
        b"task %d,%.2f\n" % (row, 0.5 + row % 97 / 10) for row in range(50_000)
    )

    async def uploads(end: float) -> int:
        done = 0
        while time.monotonic() < end - 5:
            newcomer = await Visitor.join(server.port, "durations")
            await newcomer.upload(content)
            await newcomer.socket.close()
            if "stats%3A50000" not in newcomer.query:
                raise RuntimeError("the file did not reach the page")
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
