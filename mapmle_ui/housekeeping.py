"""What lets one process hold a whole class: enough open files, and departed visits giving theirs back."""

import asyncio
import sys
from typing import Any

from streamlit import runtime

# A visit holds four open files, and six more while it loads. macOS refuses a higher limit than this.
_OPEN_FILES = 10_240
_SWEEP_SECONDS = 5


def allow_more_open_files() -> None:
    """macOS starts a program with a limit of 256, which 60 visitors reach. A program may raise its own."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = _OPEN_FILES if hard == resource.RLIM_INFINITY else min(_OPEN_FILES, hard)
        if soft != resource.RLIM_INFINITY and soft < wanted:
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))


async def sweep_departed_visits() -> None:
    """Streamlit keeps a visit for two minutes, in case it reconnects, but drops it only when another one leaves.

    Until then it holds its data and three open files.
    """
    while True:
        await asyncio.sleep(_SWEEP_SECONDS)
        sessions: Any = runtime.get_instance()._session_mgr
        with sessions._storage_lock:
            expired = sessions._session_storage._cache.expire()
        while expired:
            expired.pop()[1].session.shutdown()
