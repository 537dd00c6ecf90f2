"""The live chart's scripts. Streamlit serves them itself, under names that change with their contents."""

import hashlib
from collections.abc import Callable
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import streamlit as st
from streamlit.components.v1 import declare_component

_STATIC = Path(__file__).parent / "static"


@st.cache_resource(show_spinner=False)
def component() -> tuple[Callable[..., Any], dict[str, str]]:
    """The component, and the relative addresses of the scripts that it loads."""
    spec = find_spec("plotly")
    plotly_folder = Path(spec.origin if spec and spec.origin else "").parent / "package_data"
    ours = hashlib.sha256(b"".join(path.read_bytes() for path in sorted(_STATIC.iterdir()))).hexdigest()[:8]
    scripts = declare_component(f"chart_{ours}", path=_STATIC)
    library = declare_component(
        f"plotly_{(plotly_folder / 'plotly.min.js').stat().st_size}", path=plotly_folder
    )
    mount = (_STATIC / "mount.js").read_text(encoding="utf-8")
    urls = {
        "script": f"component/{scripts.name}/chart.js",
        "plotly": f"component/{library.name}/plotly.min.js",
    }
    return st.components.v2.component("chart", js=mount, isolate_styles=False), urls
