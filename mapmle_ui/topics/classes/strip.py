"""Each class's real and imaginary counts, as a bar."""

from mapmle_ui.charts import strips
from mapmle_ui.charts.strips import Tally
from mapmle_ui.text import formats
from mapmle_ui.topics.classes.overview import rows_shown
from mapmle_ui.topics.classes.settings import ClassesSettings

_MOST_BARS = 6


def draw(settings: ClassesSettings) -> str:
    fit = settings.fit
    rows, _ = rows_shown(fit.data, settings.index, _MOST_BARS)
    tallies = [Tally(fit.data.labels[row], fit.data.counts[row], fit.prior.powers[row]) for row in rows]
    description = "; ".join(
        f"{name}: {real:,} real, {formats.plain(more)} imaginary" for name, real, more in tallies
    )
    others = len(fit.data.labels) - len(rows)
    return strips.strip(
        description, strips.bars(tallies), strips.group("", f"and {others:,} more") if others else ""
    )
