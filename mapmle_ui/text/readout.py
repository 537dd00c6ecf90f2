"""The numbers and the sentence under a chart, as HTML. Every argument is plain text, and is escaped here."""

from collections.abc import Iterable, Sequence
from html import escape
from typing import NamedTuple

from mapmle_core import NotUnique, Undefined, Unique
from mapmle_core.results import Interval, IntervalKind, Maximum
from mapmle_ui.text import formats
from mapmle_ui.text.formats import Show

HIDDEN = '<div class="readout"><p class="sentence">The answers are hidden. Work them out, then press Reveal.</p></div>'


class Stat(NamedTuple):
    """`kind` picks the glyph: mle, map, mean, prior, interval, or none."""

    name: str
    value: str
    kind: str = ""
    detail: str = ""


def block(stats: Iterable[Stat], sentence: str, *notes: str) -> str:
    cells = "".join(
        f'<div class="stat {stat.kind}{" long" * (len(stat.value) > 16)}"><dt>{escape(stat.name)}</dt>'
        f"<dd>{escape(stat.value)}{f'<small>{escape(stat.detail)}</small>' * bool(stat.detail)}</dd></div>"
        for stat in stats
    )
    extra = "".join(small(note) for note in notes if note)
    numbers = f"<dl>{cells}</dl>" if cells else ""
    return f'<div class="readout">{numbers}<p class="sentence">{escape(sentence)}</p>{extra}</div>'


def small(text: str) -> str:
    return f'<p class="small">{escape(text)}</p>'


def table(header: Sequence[str], rows: Iterable[Sequence[str]], numeric: bool = True) -> str:
    head = "".join(f'<th scope="col">{escape(cell)}</th>' for cell in header)
    body = "".join(f"<tr>{''.join(f'<td>{escape(cell)}</td>' for cell in row)}</tr>" for row in rows)
    label = escape(", ".join(header))
    return (
        f'<div class="table{" numeric" * numeric}" tabindex="0" role="region" aria-label="Table of {label}">'
        f"<table><thead><tr>{head}</tr></thead><tbody>{body}</tbody></table></div>"
    )


def estimate(best: Maximum[float] | Undefined, show: Show) -> str:
    """A maximum in a word or a number."""
    if isinstance(best, Unique):
        return show(best.value)
    if isinstance(best, NotUnique):
        return " or ".join(map(show, best.ties)) or "not unique"
    return "none"


def format_for(*estimates: object, landmarks: Sequence[float] = ()) -> Show:
    """A format that keeps these maxima and numbers apart."""
    values = [best.value if isinstance(best, Unique) else best for best in estimates]
    return formats.telling_apart(*(value for value in values if isinstance(value, float | int)), *landmarks)


def interval_name(mass: float, kind: IntervalKind) -> str:
    return f"{formats.exact(float(f'{100 * mass:.13g}'))}% {'HDI' if kind == 'hdi' else 'equal-tailed'}"


def estimates(
    mle: Maximum[float],
    best: Maximum[float],
    mean: float | Undefined,
    interval: tuple[str, Interval | Undefined],
    show: Show,
    landmarks: Sequence[float] = (),
) -> list[Stat]:
    """The four numbers that every model page shows, in the same order."""
    name, pieces = interval
    return [
        Stat("MLE", estimate(mle, show), "mle"),
        Stat("MAP", estimate(best, show), "map"),
        Stat("Posterior mean", "none" if isinstance(mean, Undefined) else show(mean), "mean"),
        Stat(
            name,
            "none" if isinstance(pieces, Undefined) else formats.interval(pieces, *landmarks),
            "interval",
        ),
    ]


def what_the_prior_did(
    n: int,
    mle: Maximum[float],
    best: Maximum[float],
    share: float | Undefined,
    show: Show,
    of: str = "the estimate",
) -> str:
    if not isinstance(best, Unique):
        missing = "no single MAP" if isinstance(best, NotUnique) else "no MAP"
        return f"{'With no data the posterior is the prior. ' * (n == 0)}There is {missing}. {best.reason}"
    if n == 0:
        return f"With no data there is no single MLE, and the posterior is the prior. It peaks at {show(best.value)}."
    if not isinstance(mle, Unique):
        return f"There is no MLE. {mle.reason} The prior still gives a MAP, {show(best.value)}."
    if show(mle.value) == show(best.value):
        return f"The prior leaves {of} at {show(mle.value)}, where the MLE has it."
    move = f"from {show(mle.value)} to {show(best.value)}"
    if isinstance(share, Undefined):
        return f"The prior moves {of} {'up' if best.value > mle.value else 'down'}, {move}."
    data, prior = formats.percent(share), formats.percent(1 - share)
    return f"The prior pulls {of} {move}: {data} data, {prior} prior."
