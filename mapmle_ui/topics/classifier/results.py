"""The classifier's results as a table and as Python."""

from collections.abc import Iterator

from mapmle_core import classifier
from mapmle_core.classifier import Weights
from mapmle_ui.text.quantities import Quantity, for_lessons
from mapmle_ui.topics.classifier import fits
from mapmle_ui.topics.classifier.settings import HELD_OUT, ClassifierSettings


def quantities(settings: ClassifierSettings) -> Iterator[Quantity]:
    pair = fits.pair(settings)
    training = pair.data.training
    terms = classifier.views.regularisation(pair.prior, training)
    yield Quantity("Training examples", training.n)
    yield Quantity("Held-out examples", pair.data.held_out.n)
    yield Quantity("Penalty factor on the summed loss", float(terms.on_summed_loss), "decay")
    yield Quantity("Penalty factor on the mean loss", terms.on_mean_loss)
    if settings.model == "linear":
        yield Quantity("scikit-learn's C", terms.sklearn_c)
    largest = float(abs(pair.map.model.penalised).max())
    yield for_lessons("largest_weight", "Size of the MAP's largest weight", largest)
    for each in pair.both:
        if each.reason:
            yield Quantity(each.name, each.reason)
        for words, score in (("training", each.training), ("held-out", each.held_out)):
            yield Quantity(f"{each.title}, {words} cross-entropy", score.cross_entropy)
            yield Quantity(f"{each.title}, {words} accuracy", score.accuracy)
    parts = classifier.views.objective(pair.map.model, pair.prior, training)
    yield Quantity(f"{pair.map.title}, summed training cross-entropy", parts.cross_entropy)
    yield Quantity(f"{pair.map.title}, penalty", parts.penalty)
    yield Quantity(f"{pair.map.title}, objective", parts.total)
    for each in pair.both:
        if isinstance(each.model, Weights):
            for index, label in enumerate(training.labels):
                for feature, weight in zip(training.features, each.model.coef[index], strict=True):
                    yield Quantity(f"{each.title}, class {label}, weight of {feature}", float(weight))
                yield Quantity(f"{each.title}, class {label}, intercept", float(each.model.intercept[index]))


def snippet(settings: ClassifierSettings) -> list[str]:
    lines = [
        "from mapmle_core import classifier",
        "",
        *_loading(settings),
        f"prior = classifier.{settings.weight_prior!r}",
    ]
    if settings.model == "network":
        lines.append(f"run = classifier.train_network(data.training, prior, seed={settings.seed})")
        lines += ["print(run.note)", "model = run.network"]
    else:
        lines.append("fit = classifier.fit(data.training.X, data.training.y, prior)")
        lines += ['print("MLE", fit.mle)', 'print("MAP", fit.map)', "model = fit.map_shown"]
    return [*lines, 'print("Held out", classifier.score(model, data.held_out))']


def _loading(settings: ClassifierSettings) -> list[str]:
    """A file's rows are written out, so that the program needs neither the file nor the choices made for it."""
    settings.split()  # Raises, with the reason, if there are no data.
    data, seed = settings.data, settings.seed
    if settings.shape != "file" or data is None:
        return [
            f"data = classifier.toy({settings.shape!r}, n={settings.n}, classes={settings.classes}, seed={seed})"
        ]
    lines = [
        f"X = {data.X.tolist()!r}",
        f"labels = {data.labels!r}",
        f"y = [labels[index] for index in {data.y.tolist()!r}]",
        f"examples = classifier.examples(X, y, features={data.features!r})",
        f"data = classifier.split(examples, held_out={HELD_OUT}, seed={seed})",
    ]
    return [*lines, "data = classifier.standardise(data)"] if settings.standardise else lines
