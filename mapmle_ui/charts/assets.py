"""The live chart's scripts, under names that change with their contents so that a browser may keep them."""

import hashlib
from collections.abc import Callable
from pathlib import Path
from typing import Any

import streamlit as st
from streamlit.components.v1 import declare_component

_STATIC = Path(__file__).parent / "static"
_PLOTLY = Path(__file__).parent / "plotly" / "plotly-basic.min.js"  # scatter and bar; `make plotly` renews it


@st.cache_resource(show_spinner=False)
def component() -> tuple[Callable[..., Any], dict[str, str]] | None:
    """The component and the relative addresses of the scripts that it loads, or None if plotly.js is missing."""
    if not _PLOTLY.is_file():
        return None
    mount = (_STATIC / "mount.js").read_text(encoding="utf-8")
    urls = {"script": _serve(_STATIC / "chart.js"), "plotly": _serve(_PLOTLY)}
    return st.components.v2.component("chart", js=mount, isolate_styles=False), urls


def _serve(script: Path) -> str:
    """Have Streamlit serve the script's folder, and return the script's address."""
    contents = b"".join(path.read_bytes() for path in sorted(script.parent.glob("*.js")))
    name = f"{script.parent.name}_{hashlib.sha256(contents).hexdigest()[:8]}"
    return f"component/{declare_component(name, path=script.parent).name}/{script.name}"
