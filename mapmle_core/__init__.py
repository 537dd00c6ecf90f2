"""Maximum-likelihood and maximum a posteriori estimates, right in the awkward cases too.

The public API is the names below and what docs/api.md lists for `coin`, `durations`, `classes`, `rates`,
`groups`, `hypotheses`, `tables`, `risk`, `classifier`, `regression`, `naive_bayes` and `foundations`.
Everything else serves the app and may change.
"""

from mapmle_core.reading import Ambiguous
from mapmle_core.results import InputError, NotAttained, NotUnique, Unbounded, Undefined, Unique

__all__ = ["Ambiguous", "InputError", "NotAttained", "NotUnique", "Unbounded", "Undefined", "Unique"]
