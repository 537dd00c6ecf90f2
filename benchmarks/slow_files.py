"""Processor time for the files that take longest to read. Run `python -m benchmarks.slow_files`."""

import datetime as dt
import io
from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import partial

import numpy as np
import openpyxl

from benchmarks.files import seconds
from mapmle_core import InputError, durations, tables

_FIRST = dt.datetime(2024, 1, 1)


def workbook(header: Sequence[str], rows: Iterable[Sequence[object]]) -> bytes:
    book = openpyxl.Workbook(write_only=True)
    sheet = book.create_sheet()
    sheet.append(header)
    for row in rows:
        sheet.append(row)
    book.save(file := io.BytesIO())
    return file.getvalue()


def written_dates(n_rows: int) -> bytes:
    minutes = np.random.default_rng(0).integers(1, [900_000, 9_000], (n_rows, 2)).cumsum(axis=1).tolist()
    lines = (
        ",".join(f"{_FIRST + dt.timedelta(minutes=x):%d/%b/%y %I:%M %p}" for x in row) for row in minutes
    )
    return "\n".join(["Created,Resolved", *lines]).encode()


def read(file_bytes: bytes) -> None:
    durations.from_table(tables.read(file_bytes))


def refuse(file_bytes: bytes) -> None:
    with suppress(InputError):
        tables.read(file_bytes)
        raise AssertionError("The file was not refused.")


def main() -> None:
    tasks = ((i % 900 / 100, f"team {i % 7}", _FIRST + dt.timedelta(minutes=i)) for i in range(200_000))
    jobs = {
        "Reading a workbook of 200,000 rows and 3 columns": partial(
            read, workbook(("hours", "team", "day"), tasks)
        ),
        "Refusing one of 1,000,001 rows": partial(
            refuse, workbook(("hours",), ([i] for i in range(1_000_001)))
        ),
        "Reading 550,000 pairs of written dates": partial(read, written_dates(550_000)),
    }
    for name, job in jobs.items():
        print(f"{name}: {seconds(job):.1f} s")


if __name__ == "__main__":
    main()
