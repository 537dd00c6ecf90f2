"""The live chart's scripts, under names that change with their contents so that a browser may keep them."""

import hashlib
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

import streamlit as st
from streamlit.components.v1 import declare_component

_STATIC = Path(__file__).parent / "static"
# This bundle draws scatter and bar traces. `make plotly` renews it.
_PLOTLY = Path(__file__).parent / "plotly" / "plotly-basic.min.js"
NOT_IMPORTED = ("mount.js", "offline.js")  # The first travels with the chart, the second in a download.


class Component(NamedTuple):
    mount: Callable[..., Any]
    urls: dict[str, str]  # The relative addresses of the scripts that it loads.


@st.cache_resource(show_spinner=False)
def component() -> Component | None:
    """The live chart's component, or None if one of its scripts is missing."""
    addresses = {file: address for address, file in scripts().items()}
    needed = {"script": _STATIC / "chart.js", "plotly": _PLOTLY}
    if not addresses.keys() >= {*needed.values(), _STATIC / "mount.js"}:
        return None
    # Streamlit then serves the folders itself, to any request that server.py does not answer first.
    for folder in (_STATIC, _PLOTLY.parent):
        declare_component(_name(folder), path=folder)
    mount = (_STATIC / "mount.js").read_text(encoding="utf-8")
    urls = {name: addresses[file] for name, file in needed.items()}
    return Component(st.components.v2.component("chart", js=mount, isolate_styles=False), urls)


def scripts() -> dict[str, Path]:
    """Each script by its relative address, which is the one that Streamlit gives a component's files."""
    routes = {folder: f"component/{__name__}.{_name(folder)}" for folder in (_STATIC, _PLOTLY.parent)}
    return {f"{route}/{file.name}": file for folder, route in routes.items() for file in folder.glob("*.js")}


def _name(folder: Path) -> str:
    contents = b"".join(path.read_bytes() for path in sorted(folder.glob("*.js")))
    return f"{folder.name}_{hashlib.sha256(contents).hexdigest()[:8]}"
