"""The classifier's results as a table and as Python."""

from mapmle_core import classifier
from mapmle_core.classifier import Weights
from mapmle_core.classifier.data import Examples
from mapmle_ui.state.page import State
from mapmle_ui.topics.classifier import fits, settings
from mapmle_ui.topics.classifier.fits import Estimate
from mapmle_ui.widgets import exports


def table(state: State) -> exports.Results:
    pair = fits.pair(state)
    training = pair.data.training
    terms = classifier.views.regularisation(pair.prior, training)
    parts = classifier.views.objective(pair.map.model, pair.prior, training)
    rows: dict[str, exports.Value] = {
        "Training examples": training.n,
        "Held-out examples": pair.data.held_out.n,
        "Penalty factor on the summed loss": terms.on_summed_loss,
        "Penalty factor on the mean loss": terms.on_mean_loss,
        **({"scikit-learn's C": terms.sklearn_c} if state["model"] == "linear" else {}),
    }
    for each in pair.both:
        rows |= {each.name: each.reason} if each.reason else {}
        for words, score in (("training", each.training), ("held-out", each.held_out)):
            rows[f"{each.title}, {words} cross-entropy"] = score.cross_entropy
            rows[f"{each.title}, {words} accuracy"] = score.accuracy
    rows[f"{pair.map.title}, summed training cross-entropy"] = parts.cross_entropy
    rows[f"{pair.map.title}, penalty"] = parts.penalty
    rows[f"{pair.map.title}, objective"] = parts.total
    return rows | _weights(pair.mle, training) | _weights(pair.map, training)


def _weights(estimate: Estimate, data: Examples) -> dict[str, float]:
    if not isinstance(estimate.model, Weights):
        return {}
    names = [*(f"weight of {feature}" for feature in data.features), "intercept"]
    return {
        f"{estimate.title}, class {label}, {name}": float(value)
        for label, coef, intercept in zip(
            data.labels, estimate.model.coef, estimate.model.intercept, strict=True
        )
        for name, value in zip(names, (*coef, intercept), strict=True)
    }


def snippet(state: State) -> list[str]:
    settings.data(state)  # raises, with the reason, if there is none
    if state["shape"] == "file":
        lines = _loading(state)
    else:
        arguments = f"{state['shape']!r}, n={state['n']}, classes={state['classes']}, seed={state['seed']}"
        lines = [f"data = classifier.toy({arguments})"]
    lines.append(f"prior = classifier.{settings.prior(state)!r}")
    if state["model"] == "network":
        lines += [
            f"run = classifier.train_network(data.training, prior, seed={state['seed']})",
            "print(run.note)",
            "model = run.network",
        ]
    else:
        lines += [
            "fit = classifier.fit(data.training.X, data.training.y, prior)",
            'print("MLE", fit.mle)',
            'print("MAP", fit.map)',
            "model = fit.map_shown",
        ]
    return [
        "from mapmle_core import classifier",
        "",
        *lines,
        'print("Held out", classifier.score(model, data.held_out))',
    ]


def _loading(state: State) -> list[str]:
    """The rows as they were read, so that the program needs neither the file nor the choices made for it."""
    data: Examples = state["data"]
    return [
        f"X = {data.X.tolist()!r}",
        f"labels = {data.labels!r}",
        f"y = [labels[index] for index in {data.y.tolist()!r}]",
        f"examples = classifier.examples(X, y, features={data.features!r})",
        f"data = classifier.split(examples, held_out={settings.HELD_OUT}, seed={state['seed']})",
        *["data = classifier.standardise(data)"] * state["standardise"],
    ]
