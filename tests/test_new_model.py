"""The model in docs/architecture.md needs its two files and nothing else."""

import re
import shutil
import subprocess
import sys

from tests.app.driver import ROOT

VISIT = """
from tests.app.driver import App
app = App("/rates?events=7&hours=2&shape=2")
print(app.chart_text, app.set("slider", "Prior shape", 5.0).text, app.link)
print([link.proto.label for link in app.go("/").test.get("page_link")])
"""


def test_one_core_file_and_one_page_add_a_model(tmp_path):
    for folder in ("pages", "mapmle_core", "mapmle_ui", "tests/app"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    shutil.copy(ROOT / "app.py", tmp_path)
    manual = (ROOT / "docs" / "architecture.md").read_text(encoding="utf-8")
    files = dict(re.findall(r"```python\n# (\S+)\n(.*?)```", manual, re.DOTALL))
    assert list(files) == ["mapmle_core/rates.py", "pages/rates.py"]
    for name, code in files.items():
        (tmp_path / name).write_text(code, encoding="utf-8")
    run = subprocess.run([sys.executable, "-c", VISIT], cwd=tmp_path, capture_output=True, text=True)
    # The MLE is 7 / 2. The MAP is (7 + shape − 1) / (2 + 1).
    wanted = ["MLE 3.500", "MAP 2.667", "the MAP is 3.667", "/rates?events=7&hours=2&shape=5&v=1", "'Rates'"]
    assert [each for each in wanted if each not in run.stdout] == [], run.stderr
