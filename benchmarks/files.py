"""Time and memory of reading a numeric column, beside pandas.read_csv. Run `python -m benchmarks.files`."""

import io
import time
import tracemalloc
from collections.abc import Callable
from functools import partial

import numpy as np
import pandas as pd

from mapmle_core import tables
from mapmle_core.durations.column import from_column

SIZES = (10_000, 100_000, 1_000_000)
LAYOUTS = {
    "1 column": ("hours", "{hours:.4f}"),
    "3 columns": ("id,team,hours", "{row},team {team},{hours:.4f}"),
}
REPEATS = 5


def make_file(header: str, line: str, n_rows: int) -> bytes:
    hours = np.random.default_rng(0).lognormal(1, 0.8, n_rows).tolist()
    lines = (line.format(row=row, team=row % 7, hours=value) for row, value in enumerate(hours))
    return "\n".join([header, *lines, ""]).encode()


def read_ours(file_bytes: bytes) -> object:
    return from_column(tables.read(file_bytes, "tasks.csv").column("hours"))


def read_pandas(file_bytes: bytes) -> object:
    return pd.read_csv(io.BytesIO(file_bytes))


def seconds(job: Callable[[], object]) -> float:
    """Processor time, which other programs on the machine disturb less than they do the clock."""
    start = time.process_time()
    job()
    return time.process_time() - start


def peak_megabytes(job: Callable[[], object]) -> float:
    tracemalloc.start()
    job()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 2**20


def main() -> None:
    print(f"{'file':<10}{'rows':>11}{'MB':>7}{'ours, ms':>10}{'pandas, ms':>12}{'ratio':>7}{'peak MB':>9}")
    for layout, (header, line) in LAYOUTS.items():
        for n_rows in SIZES:
            file_bytes = make_file(header, line, n_rows)
            jobs = partial(read_ours, file_bytes), partial(read_pandas, file_bytes)
            ours, theirs = np.min([[seconds(job) for job in jobs] for _ in range(REPEATS)], axis=0)
            print(
                f"{layout:<10}{n_rows:>11,}{len(file_bytes) / 2**20:>7.1f}{1000 * ours:>10.1f}"
                f"{1000 * theirs:>12.1f}{ours / theirs:>7.1f}{peak_megabytes(jobs[0]):>9.0f}"
            )


if __name__ == "__main__":
    main()
