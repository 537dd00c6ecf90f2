"""Rows of data under named columns."""

from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from mapmle_core._parsing import headings
from mapmle_core._parsing.labels import all_quoted, key, tidy
from mapmle_core.checks import quoted
from mapmle_core.results import InputError
from mapmle_core.tables.column import Column
from mapmle_core.tables.grid import Indices
from mapmle_core.tables.rows import Rows
from mapmle_core.tables.sample import Sample

_SAMPLE_CELLS = 20_000
_SAMPLE_ROWS = 300


@dataclass(frozen=True, eq=False)
class Table(Rows):
    """The rows of data in a file, as text. `tables.read` makes one.

    Attributes
    ----------
    names : tuple of str
        The columns' names, all different.
    n_rows : int
    notes : tuple of str
        What was assumed about the file, such as a title that was passed over.

    Examples
    --------
    >>> from mapmle_core import tables
    >>> table = tables.read(b"task,hours\\nlogin,1.5\\n", "tasks.csv")
    >>> table.names, table.n_rows
    (('task', 'hours'), 1)
    """

    has_header: bool = False
    starts_doubtfully: bool = False  # If so, the first row of data may be more of the header.
    sheets: tuple[str, ...] = ()  # Only a workbook has any.
    sheet: str | None = None
    notes: tuple[str, ...] = ()
    opened: dict[str, Column] | None = field(default=None, repr=False)  # Kept while rival readings are tried.

    @property
    def n_rows(self) -> int:
        return len(self.places)

    def preview(self, k: int = 5) -> list[list[str]]:
        """The first `k` rows of data, each with one cell for each name."""
        width = len(self.names)
        return [(self.grid.row(place) + [""] * width)[:width] for place in self.places[: max(k, 0)]]

    def column(self, name: str) -> Column:
        """Take one column.

        Parameters
        ----------
        name : str
            The column's name. Capitals and spacing matter only where they tell two columns apart.

        Examples
        --------
        >>> from mapmle_core import tables
        >>> tables.read(b"Task,Hours\\nlogin,1.5\\nsearch,2", "tasks.csv").column("hours").cells
        ['1.5', '2']
        """
        alike = [name] if name in self.names else [own for own in self.names if key(own) == key(str(name))]
        if len(alike) != 1:
            raise InputError(
                f"There is no column called {quoted(name)}. The columns are {all_quoted(self.names, 12)}."
            )
        column = Column(alike[0], self)
        return column if self.opened is None else self.opened.setdefault(column.name, column)

    def where(self, name: str, value: str) -> "Table":
        """Keep only some rows.

        Parameters
        ----------
        name, value : str
            A column, and the label that a row must have there, in any spelling.

        Returns
        -------
        Table
            The matching rows, which keep their row numbers.

        Examples
        --------
        >>> from mapmle_core import tables
        >>> tables.read(b"team,hours\\nWeb,1\\nOps,2", "tasks.csv").where("team", "web").preview()
        [['Web', '1']]
        """
        column, wanted = self.column(name), key(str(value))
        cells = column.cells
        spellings = {text for text in set(cells) if key(text) == wanted}
        chosen = self._only(np.flatnonzero(np.fromiter(map(spellings.__contains__, cells), bool, len(cells))))
        note = f"Kept the {chosen.n_rows:,} of {self.n_rows:,} rows"
        note += f" where {quoted(column.name)} is {quoted(value)}"
        if len(set(map(tidy, spellings))) > 1:
            note += f", spelled {all_quoted(sorted(set(map(tidy, spellings))))}"
        return replace(chosen, notes=(*self.notes, note + "."))

    def without_first_row(self) -> "Table":
        return self._only(np.arange(1, self.n_rows))

    @cached_property
    def samples(self) -> dict[str, Sample]:
        """Each column, cut to a few rows from all through the table: enough to judge what it holds."""
        size = min(self.n_rows, _SAMPLE_ROWS, _SAMPLE_CELLS // len(self.names))
        sample = self._only(np.sort(np.random.default_rng(0).choice(self.n_rows, size, replace=False)))
        return {name: Sample(name, sample) for name in self.names}

    def is_row_number(self, name: str) -> bool:
        is_unnamed = name == self.names[0] and (name == "Column 1" or headings.names_an_identifier(name))
        return is_unnamed and self.samples[name].is_identifier and self.samples[name].holds_numbers

    @cached_property
    def informative(self) -> list[Sample]:
        """The columns, without row numbers, remarks and empty ones."""
        return [x for x in self.samples.values() if not (x.is_remark or self.is_row_number(x.name))]

    @property
    def width(self) -> int:
        return len(self.informative)

    def _only(self, chosen: Indices) -> "Table":
        is_doubtful = self.starts_doubtfully and 0 in chosen[:1]
        return replace(
            self,
            row_numbers=self.row_numbers[chosen],
            places=self.places[chosen],
            starts_doubtfully=is_doubtful,
            opened=None,
        )
