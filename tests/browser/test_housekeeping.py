"""Each visit holds some of the server's open files."""

import asyncio
import time

from benchmarks import crowd, serving
from benchmarks.visitor import Visitor


def test_more_visitors_get_in_than_the_shell_s_limit_allows_and_give_their_files_back():
    async def lecture(server):
        await Visitor.join(server.port, "coin")  # The first one makes the server open files of its own.
        before = server.process.num_fds()
        class_ = await asyncio.gather(*(Visitor.join(server.port, "coin") for _ in range(25)))
        assert server.process.num_fds() > 64
        await asyncio.gather(*(each.socket.close() for each in class_))
        deadline = time.monotonic() + 30
        while server.process.num_fds() > before and time.monotonic() < deadline:
            await asyncio.sleep(0.2)
        assert server.process.num_fds() <= before

    with serving.serve(crowd.with_file_limit(64), ["--server.disconnectedSessionTTL=1"]) as server:
        asyncio.run(lecture(server))
