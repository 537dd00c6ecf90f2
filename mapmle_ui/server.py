"""What the app adds to Streamlit's web server: early, compressed scripts, and the routes for frames and rooms."""

import asyncio
import gzip
import mimetypes
import re
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import cache
from pathlib import Path
from typing import Any

import streamlit as st
from starlette.datastructures import Headers
from starlette.middleware import Middleware
from starlette.responses import HTMLResponse, Response
from starlette.routing import Route
from starlette.types import ASGIApp, Receive, Scope, Send
from streamlit import cli_util
from streamlit.web.server import server_util

from mapmle_ui import housekeeping
from mapmle_ui.charts import assets, frames
from mapmle_ui.room import web
from mapmle_ui.routes import page_names

_STREAMLIT = Path(st.__file__).parent / "static"
# Streamlit has a script for each kind of element. These kinds are on the first screen of most pages.
_ELEMENTS = (
    "BidiComponent",
    "Button",
    "ButtonGroup",
    "Html",
    "MenuButton",
    "Selectbox",
    "Slider",
    "TextInput",
)
# Each script's address changes with its contents, so a browser may keep it for good.
_SCRIPT_HEADERS = {
    "Cache-Control": "public, immutable, max-age=31536000",
    "Content-Encoding": "gzip",
    "Vary": "Accept-Encoding",
}


def options() -> dict[str, Any]:
    """The arguments for `st.App`."""
    html = _page_with_early_scripts()

    async def page(_: object) -> Response:
        return HTMLResponse(html, headers={"Cache-Control": "no-cache"})

    pages = [Route(_path("" if name == "home" else name), page) for name in page_names()]
    return {
        "routes": [*pages, Route(_path("frames/{token}"), frames.respond), *web.routes(_path)],
        "middleware": [Middleware(CompressedScripts)],
        "lifespan": _lifespan,
    }


class CompressedScripts:
    """Streamlit sends its own scripts uncompressed, and would compress ours anew for each visit.

    Fonts shrink no further, but cost less from memory than from disk.
    """

    def __init__(self, app: ASGIApp) -> None:
        self.app = app
        theirs = [
            *_STREAMLIT.glob("static/js/*.js"),
            *_STREAMLIT.glob("static/css/*.css"),
            *_STREAMLIT.glob("static/media/*.woff2"),
        ]
        files = {file.relative_to(_STREAMLIT).as_posix(): file for file in theirs} | assets.scripts()
        self.files = {_path(address): file for address, file in files.items()}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        file = self.files.get(scope["path"]) if scope.get("method") == "GET" else None
        if file and "gzip" in Headers(scope=scope).get("Accept-Encoding", ""):
            kind, _ = mimetypes.guess_type(file)
            await Response(_compressed(file), headers=_SCRIPT_HEADERS, media_type=kind)(scope, receive, send)
        else:
            await self.app(scope, receive, send)


@cache
def _compressed(file: Path) -> bytes:
    return gzip.compress(file.read_bytes(), compresslevel=6)


def _page_with_early_scripts() -> str:
    """Streamlit asks for an element's scripts only once it has the element, which costs many round trips."""
    folder = _STREAMLIT / "static" / "js"
    names = [file.name for element in _ELEMENTS for file in folder.glob(f"{element}.*.js")]
    for name in names:  # The list grows by the scripts that each one imports.
        imported = re.findall(r'(?:from|import)"\./([^"]+)"', (folder / name).read_text(encoding="utf-8"))
        names += sorted(set(imported) - set(names))
    ours = [address for address, file in assets.scripts().items() if file.name not in assets.NOT_IMPORTED]
    links = [f'<link rel="modulepreload" crossorigin href="./static/js/{name}">' for name in names]
    # Ours wait until Streamlit's main script has run, and then load while it connects.
    imports = "".join(f'import("./{address}").catch(() => {{}});' for address in ours)
    html = (_STREAMLIT / "index.html").read_text(encoding="utf-8")
    return html.replace("</head>", f'{"".join(links)}<script type="module">{imports}</script></head>')


def _path(address: str) -> str:
    base = st.get_option("server.baseUrlPath").strip("/")
    return f"/{base}/{address}" if base else f"/{address}"


@asynccontextmanager
async def _lifespan(_: object) -> AsyncIterator[None]:
    housekeeping.allow_more_open_files()
    _open_browser()
    sweepers = [
        asyncio.create_task(each) for each in (web.sweep_forever(), housekeeping.sweep_departed_visits())
    ]
    yield
    for sweeper in sweepers:
        sweeper.cancel()


def _open_browser() -> None:
    """Streamlit does this for a plain script, but not for an `st.App`."""
    if not st.get_option("server.headless"):
        host = st.get_option("server.address") or st.get_option("browser.serverAddress")
        cli_util.open_browser(server_util.get_url(server_util.get_display_address(host)))
