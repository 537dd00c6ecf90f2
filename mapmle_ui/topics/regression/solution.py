"""Why least squares is the MLE, and a penalty is a prior, with the page's numbers."""

from mapmle_core import InputError, Unique, regression
from mapmle_core.regression.data import date_text
from mapmle_ui.topics.regression.settings import RegressionSettings
from mapmle_ui.widgets.worked import Step, factor, number

_SQUARES = r"\sum_i \big(y_i - f(z_i)\big)^2"


def steps(settings: RegressionSettings) -> dict[str, list[Step]]:
    fit = settings.fit
    if not fit.data.n:
        raise InputError("There are no points yet.")
    scale, sigma = fit.squares.scale, factor(fit.sigma)
    centre = rf"\text{{{date_text(scale.centre)}}}" if fit.data.is_dated else factor(scale.centre, 12)
    radius = factor(scale.radius, 12) + (r"\text{ days}" if fit.data.is_dated else "")
    mle = [
        Step(
            "Scale x to run from −1 to 1. Each y is a polynomial in that, plus Normal noise.",
            [
                rf"z &= (x - {centre}) \,/\, {radius}",
                rf"f(z) &= \textstyle\sum_{{j=0}}^{{{fit.degree}}} w_j z^j",
            ],
        ),
        Step(
            "The log-likelihood is a sum of squares, so its peak is least squares, whatever σ is.",
            [rf"\log p(D \mid w) &= c - \frac{{1}}{{2\sigma^2}} {_SQUARES}"],
        ),
        Step(
            "Set the gradient to 0. Each row of the matrix holds one point's powers of z.",
            [r"\Phi^\top \Phi \, \hat w &= \Phi^\top y"],
        ),
        _answer(fit, "MLE"),
    ]
    if isinstance(fit.prior, regression.Gaussian):
        log_prior, penalty = r"\frac{1}{2\tau^2}", r"\sum_{j \ge 1} w_j^2"
        strength = rf"\frac{{\sigma^2}}{{\tau^2}} = \frac{{{sigma}^2}}{{{factor(fit.prior.sd)}^2}}"
        solve = Step(
            "This is ridge regression. Set the gradient to 0; P is the identity with a 0 for the intercept.",
            [r"(\Phi^\top \Phi + \lambda P) \, \hat w &= \Phi^\top y"],
        )
    else:
        log_prior, penalty = r"\frac{1}{b}", r"\sum_{j \ge 1} |w_j|"
        strength = rf"\frac{{2\sigma^2}}{{b}} = \frac{{2 \cdot {sigma}^2}}{{{factor(fit.prior.scale)}}}"
        solve = Step(
            "This is the lasso. Its penalty has a corner at 0, which holds any weight whose pull is this weak.",
            [r"\Big|\sum_i z_i^j \big(y_i - f(z_i)\big)\Big| &< \frac{\lambda}{2}"],
        )
    with_prior = [
        Step(
            "The log prior is a penalty on every weight but the intercept.",
            [rf"\log p(w) &= c - {log_prior} {penalty}"],
        ),
        Step(
            "Add the log-likelihood, and multiply by −2σ². The MAP makes this smallest.",
            [rf"&{_SQUARES} + \lambda {penalty}", rf"&\lambda = {strength} = {number(fit.strength)}"],
        ),
        solve,
        _answer(fit, "MAP"),
    ]
    return {"MLE": mle, "MAP": with_prior}


def _answer(fit: regression.Fit, name: str) -> Step:
    maximum = fit.estimates[name].maximum
    if not isinstance(maximum, Unique):
        return Step(f"There is no single {name}. {maximum.reason}")
    cells = [
        rf"\hat w_{{{power}}} &= {number(float(f'{w:.6g}'))}" for power, w in enumerate(maximum.value.coef)
    ]
    return Step("Solve for the weights.", [" & ".join(cells[k : k + 2]) for k in range(0, len(cells), 2)])
