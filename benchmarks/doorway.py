"""A whole room scans the QR code: new visitors within 10 s, each fetching all that a real first visit fetches."""

import asyncio
import time
from dataclasses import dataclass
from urllib.parse import urlsplit

import numpy as np
from playwright.sync_api import Browser

from benchmarks import latency
from benchmarks.serving import Server
from benchmarks.visitor import Visitor, fetch

_WINDOW_SECONDS, _CONNECTIONS = 10, 6


@dataclass(frozen=True)
class Outcome:
    p50_seconds: float
    p95_seconds: float
    cpu_ms_each: float
    errors: int


def files_of_a_visit(browser: Browser, server: Server, path: str) -> list[str]:
    page = latency.open_page(browser, f"{server.url}/{path}")
    page.wait_for_timeout(1500)
    urls = page.evaluate("performance.getEntriesByType('resource').map(resource => resource.name)")
    page.context.close()
    return [f"/{path}", *(urlsplit(url).path for url in urls if url.startswith(server.url))]


async def arrive(server: Server, path: str, files: list[str], visitors: int) -> Outcome:
    """A visitor's time runs from the first request to the end of the first run and the last file."""

    async def newcomer(wait: float) -> tuple[Visitor, float]:
        await asyncio.sleep(wait)
        start, waiting = time.monotonic(), iter(files)

        async def fetch_in_turn() -> None:
            for file in waiting:
                await fetch(server.port, file)

        visitor, *_ = await asyncio.gather(
            Visitor.join(server.port, path), *(fetch_in_turn() for _ in range(_CONNECTIONS))
        )
        return visitor, time.monotonic() - start

    cpu = server.cpu_seconds
    waits = np.linspace(0, _WINDOW_SECONDS, visitors, endpoint=False)
    results = await asyncio.gather(*map(newcomer, waits), return_exceptions=True)
    cpu_ms_each = 1000 * (server.cpu_seconds - cpu) / visitors
    arrived = [result for result in results if not isinstance(result, BaseException)]
    await asyncio.gather(*(visitor.socket.close() for visitor, _ in arrived))
    p50, p95 = np.percentile([seconds for _, seconds in arrived], [50, 95])
    return Outcome(p50, p95, cpu_ms_each, visitors - len(arrived))
