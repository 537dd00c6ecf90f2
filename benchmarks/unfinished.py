"""A fit of log-normal tasks of which a tenth are unfinished, with its curves and its interval."""

import time

import numpy as np

from mapmle_core import durations

PRIORS = (
    durations.KnownSigma(1, 1, 1),
    durations.FreeSigma(1, 1),
    durations.NormalInverseGamma(1, 1, 2, 2),
    durations.Reference(),
)


def milliseconds(tasks: int) -> float:
    """Processor time under the slowest prior, as the median of five. Each has new data, so that no cache helps."""
    rng, medians = np.random.default_rng(tasks), []
    for prior in PRIORS:
        times = []
        for _ in range(5):
            drawn = rng.lognormal(1, 1, tasks)
            start = time.thread_time()
            data = durations.Durations.from_values(drawn[tasks // 10 :], drawn[: tasks // 10])
            view = durations.fit(data, prior, "lognormal").view()
            view.curves(view.window())
            view.credible()
            times.append(time.thread_time() - start)
        medians.append(float(np.median(times)))
    return 1000 * max(medians)
