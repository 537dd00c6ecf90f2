import os

# The tests already run on every core, so threads for linear algebra would only compete with them.
# NumPy reads these when it is first imported.
for variable in ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS"):
    os.environ.setdefault(variable, "1")

from functools import cache  # noqa: E402

import pytest  # noqa: E402
from hypothesis import settings  # noqa: E402
from streamlit.components.v2 import manifest_scanner  # noqa: E402

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")

# Each AppTest searches every installed package for components, which takes longer than drawing the page.
manifest_scanner.scan_component_manifests = cache(manifest_scanner.scan_component_manifests)


@pytest.hookimpl(tryfirst=True)  # The marks must be there before -m chooses by them.
def pytest_collection_modifyitems(items):
    for item in items:
        if "browser" in item.fixturenames or item.path.parent.name == "browser":
            item.add_marker(pytest.mark.browser)


@pytest.fixture(scope="session", autouse=True)
def state_folder(tmp_path_factory):
    """The tests' rooms, and those of the servers that they start, stay out of the user's own folder."""
    os.environ["XDG_STATE_HOME"] = str(tmp_path_factory.mktemp("state"))
