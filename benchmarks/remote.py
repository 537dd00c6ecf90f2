"""The app as a visitor of a hosted link meets it: behind a relay that delays and meters the bytes."""

import asyncio
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass

from playwright.sync_api import Browser

from benchmarks import latency, serving

ROUND_TRIP_MS, MEGABITS = 120, 10


class Line:
    """One direction of a link that all connections share."""

    def __init__(self) -> None:
        self.free_at, self.carried = 0.0, 0

    async def carry(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        queue: asyncio.Queue[tuple[float, bytes] | None] = asyncio.Queue(maxsize=8)

        async def deliver() -> None:
            while item := await queue.get():
                await asyncio.sleep(item[0] - time.monotonic())
                with suppress(ConnectionError):
                    writer.write(item[1])
            writer.close()

        delivery = asyncio.create_task(deliver())
        with suppress(ConnectionError):
            while chunk := await reader.read(65536):
                self.carried += len(chunk)
                self.free_at = max(self.free_at, time.monotonic()) + len(chunk) / (MEGABITS * 125_000)
                await queue.put((self.free_at + ROUND_TRIP_MS / 2000, chunk))
        await queue.put(None)
        await delivery


@contextmanager
def slow_line(server: serving.Server) -> Iterator[tuple[str, Line]]:
    """The relay's address, and the line towards the visitor."""
    up, down, port = Line(), Line(), serving.free_port()
    listening, finished = threading.Event(), threading.Event()

    async def relay(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        with suppress(asyncio.CancelledError):
            from_server, to_server = await asyncio.open_connection("127.0.0.1", server.port)
            await asyncio.gather(up.carry(reader, to_server), down.carry(from_server, writer))

    async def run() -> None:
        listener = await asyncio.start_server(relay, "127.0.0.1", port)
        listening.set()
        await asyncio.to_thread(finished.wait)
        listener.close()

    thread = threading.Thread(target=lambda: asyncio.run(run()))
    thread.start()
    try:
        listening.wait(5)
        yield f"http://127.0.0.1:{port}", down
    finally:
        finished.set()
        thread.join()


@dataclass(frozen=True)
class Visits:
    first_seconds: float
    first_megabytes: float
    second_seconds: float
    second_megabytes: float
    updates_a_second: float


def visits(browser: Browser, server: serving.Server, path: str) -> Visits:
    """A first visit, a second, and then a held slider, whose frames are not fetched until it is pressed."""
    with slow_line(server) as (address, line):
        page, figures = latency.new_page(browser), []
        for _ in range(2):
            page.goto("about:blank")
            line.carried, start = 0, time.monotonic()
            latency.go(page, f"{address}/{path}")
            seconds = time.monotonic() - start
            page.wait_for_timeout(1500)
            figures += [seconds, line.carried / 1e6]
        rate, _ = latency.drag(page)
        page.context.close()
    return Visits(*figures, rate)
