"""The `mapmle` command: `streamlit run` on the installed app, with any further flags passed on."""

import sys

from streamlit.web import cli

from mapmle_ui.routes import site


def main() -> None:
    cli.main(["run", str(site() / "app.py"), *sys.argv[1:]], prog_name="mapmle")
