"""A whole class opens one link in the same moment."""

import asyncio
from urllib.parse import urlencode

from benchmarks import serving
from benchmarks.visitor import Visitor
from mapmle_ui import housekeeping
from mapmle_ui.lesson import file

_NETWORK = "classifier?seed=77&model=network&n=1000&classes=4&shape=moons"
_COINS = ",".join(f"{(row + 1) * 10**17}/{4 * 10**18 + 2 * row + 1}" for row in range(20))
_LESSON = (
    f"# Weights\n\n## One\nScreen: /{_NETWORK.replace('77', '78')}\n"
    f"Question: How large?\nAnswer: {'{largest_weight} ' * 100}"
)
LINKS = {
    "a network at every strength": f"{_NETWORK}&view=strength",
    "10,000 hypotheses": "hypotheses?source=numbered&sizes=1-10000&seen=60",
    "a million flips ahead": "coin?prior=drawn&tab=predict&next=1000000",
    "20 coins of 19 digits": f"hypotheses?source=coins&biases={_COINS}&flips=300H,700T",
    "a number quoted 100 times": "classifier?"
    + urlencode({"lesson": file.pack(file.parse(_LESSON)), "step": 1, "answers": "shown"}),
}


def cpu_seconds(server: serving.Server, link: str, visitors: int = 30) -> float:
    """What it costs the server to show them all the link, which nobody has opened before."""

    async def lecture() -> float:
        await (await Visitor.join(server.port, link.partition("?")[0])).socket.close()  # for the imports
        before = server.cpu_seconds
        class_ = await asyncio.gather(*(Visitor.join(server.port, link) for _ in range(visitors)))
        cost = server.cpu_seconds - before
        await asyncio.gather(*(each.socket.close() for each in class_))
        if "alert" in class_[0].seen:
            raise RuntimeError(class_[0].seen["alert"].new_element.alert.body)
        return cost

    return asyncio.run(lecture())


def with_file_limit(soft: int) -> list[str]:
    """The command that starts the app from a shell with this `ulimit -Sn`."""
    return ["sh", "-c", f'ulimit -Sn {soft} && exec "$@"', "sh", *serving.streamlit()]


def from_a_low_limit(visitors: int) -> tuple[int, int]:
    """How many get in and stay, from macOS's usual limit, and how many files the server then holds."""

    async def lecture(server: serving.Server) -> tuple[int, int]:
        joining = (Visitor.join(server.port, "coin") for _ in range(visitors))
        class_ = [
            each
            for each in await asyncio.gather(*joining, return_exceptions=True)
            if isinstance(each, Visitor)
        ]
        files = server.process.num_fds()
        await asyncio.gather(*(each.socket.close() for each in class_))
        return len(class_), files

    housekeeping.allow_more_open_files()  # The visitors' own sockets count against this process.
    with serving.serve(with_file_limit(256)) as server:
        return asyncio.run(lecture(server))
