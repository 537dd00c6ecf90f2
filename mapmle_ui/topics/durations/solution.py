"""The MLE and MAP of a Normal's μ and σ, derived with the visitor's own numbers."""

from collections.abc import Callable
from fractions import Fraction

from mapmle_core import Unique
from mapmle_core.durations import FreeSigma, KnownSigma, NormalInverseGamma, exact
from mapmle_core.durations.free_sigma import FreeSigmaPosterior
from mapmle_core.durations.model import Fit
from mapmle_ui.widgets import worked
from mapmle_ui.widgets.worked import Step

Write = Callable[[float], str]
_BELL = r"\frac{1}{\sigma\sqrt{2\pi}}\, e^{-(x_i - \mu)^2 / 2\sigma^2}"
_MU_MLE, _MU_MAP = r"\hat\mu_{\mathrm{MLE}}", r"\hat\mu_{\mathrm{MAP}}"
_SQUARES = r"S + n(\bar x - \mu)^2"


def columns(fit: Fit) -> dict[str, list[Step]]:
    digits = exact.digits_needed(fit)

    def write(value: float) -> str:
        return worked.factor(value, digits)

    if fit.censored:
        return _with_unfinished(fit, write)
    prior = fit.prior
    if isinstance(prior, KnownSigma):
        steps = _known_sigma(fit, prior, write)
    elif isinstance(prior, FreeSigma):
        steps = _free_sigma(fit, prior, write)
    elif isinstance(prior, NormalInverseGamma):
        steps = _conjugate(fit, prior, write)
    else:
        steps = _reference(fit, write)
    return {"MLE": _mle(fit, write), "MAP": steps}


def _with_unfinished(fit: Fit, write: Write) -> dict[str, list[Step]]:
    data, prior = fit.moments, fit.prior
    logs = "Here x and u are logs of times. " if fit.family == "lognormal" else ""
    outlasting = r"\textstyle\sum_j \log\Phi\!\left(\frac{\mu - u_j}{\sigma}\right)"
    mle = [
        Step(
            f"{logs}A finished task gives its density. One that is unfinished after u gives the chance of taking "
            "longer, where Φ is the standard Normal's distribution function.",
            [
                r"p(D\mid\mu,\sigma) &= \textstyle\prod_i p(x_i)\ \prod_j P(x > u_j)",
                r"P(x > u) &= \Phi\!\left(\frac{\mu - u}{\sigma}\right)",
            ],
        ),
        Step(
            "Take the log. The finished tasks enter through their mean and their sum of squares S.",
            [
                rf"\log p(D\mid\mu,\sigma) &= -n\log\sigma - \frac{{{_SQUARES}}}{{2\sigma^2}}",
                rf"&\quad + {outlasting} + c",
                rf"n &= {data.n},\quad \bar x = {write(data.mean)}",
                f"S &= {write(data.squares)}",
            ],
        ),
    ]
    log_prior = r"-2\log\sigma"
    if isinstance(prior, KnownSigma | FreeSigma):
        log_prior = rf"-\frac{{(\mu - {write(prior.mean)})^2}}{{2\cdot {write(prior.sd)}^2}}"
    elif isinstance(prior, NormalInverseGamma):
        squares = rf"{write(2 * prior.beta)} + {write(prior.kappa)}(\mu - {write(prior.mean)})^2"
        log_prior = rf"-{write(2 * prior.alpha + 3)}\log\sigma - \frac{{{squares}}}{{2\sigma^2}}"
    peak = [worked.add_prior(rf"\log p(\mu,\sigma) &= {log_prior} + c")]
    for name, maximum, steps in (("MLE", fit.mle, mle), ("MAP", fit.map, peak)):
        if not isinstance(maximum, Unique):
            steps.append(worked.no_root(name, maximum.reason))
            continue
        found = [rf"\hat\mu_{{\mathrm{{{name}}}}} &\approx {write(maximum.value.mu)}"]
        if not isinstance(prior, KnownSigma):
            found.append(rf"\hat\sigma_{{\mathrm{{{name}}}}} &\approx {write(maximum.value.sigma)}")
        steps.append(
            Step("No formula solves for the peak, because of Φ. A numerical search finds it.", found)
        )
    peak.append(Step("No prior is conjugate now, so the interval and the predictions come from integrals."))
    return {"MLE": mle, "MAP": peak}


def _equals(as_fraction: Fraction | None, value: float, write: Write) -> str:
    return rf"\approx {write(value)}" if as_fraction is None else worked.fraction(as_fraction)


def _sigma(estimate: str, variance: str, sigma: float, write: Write) -> list[str]:
    hat = rf"\hat\sigma_{{\mathrm{{{estimate}}}}}"
    return [f"{hat}^2 &= {variance}", rf"{hat} &\approx {write(sigma)}"]


def _mle(fit: Fit, write: Write) -> list[Step]:
    data, known = fit.moments, isinstance(fit.prior, KnownSigma)
    if not data.n:
        return [
            Step(
                "With no values the product is empty, so the likelihood is 1 for every μ and σ: no single MLE."
            )
        ]
    logs = "Here x is the log of a value. " if fit.family == "lognormal" else ""
    squares = f" = {write(data.squares)}" if fit.data.knows_spread else ""
    steps = [
        Step(
            f"{logs}The values are independent, so their densities multiply.",
            [rf"p(D\mid\mu,\sigma) &= \prod_{{i=1}}^{{{data.n}}} {_BELL}"],
        ),
        Step(
            "Take the log. The data enter only through their mean and their sum of squares S.",
            [
                rf"\log p(D\mid\mu,\sigma) &= -n\log\sigma - \frac{{{_SQUARES}}}{{2\sigma^2}} + c",
                rf"n &= {data.n},\quad \bar x = {write(data.mean)}",
                rf"S &= \textstyle\sum_i (x_i - \bar x)^2{squares}",
            ],
        ),
    ]
    if not isinstance(fit.mle, Unique):
        return [*steps, worked.no_root("MLE", fit.mle.reason)]
    mu = [
        r"\frac{n(\bar x - \mu)}{\sigma^2} &= 0",
        rf"{_MU_MLE} &= \bar x {_equals(exact.mean(fit), data.mean, write)}",
    ]
    steps.append(Step("Set the derivative in μ to zero, and solve.", mu))
    if known:
        return [
            *steps,
            Step(f"σ is given, so there is nothing more to solve: it stays {fit.mle.value.sigma:.6g}."),
        ]
    sigma = _sigma(
        "MLE", rf"\frac{{S}}{{n}} = \frac{{{write(data.squares)}}}{{{data.n}}}", fit.mle.value.sigma, write
    )
    return [
        *steps,
        Step(
            "Do the same for σ. The MLE divides by n, not n − 1.",
            [r"-\frac{n}{\sigma} + \frac{S}{\sigma^3} &= 0", *sigma],
        ),
    ]


def _plus_prior(prior: str, log_prior: str, unknowns: str = r"\mu,\sigma^2") -> Step:
    return worked.add_prior(
        prior,
        rf"\log p({unknowns}\mid D) &= -n\log\sigma - \frac{{{_SQUARES}}}{{2\sigma^2}}",
        rf"&\quad {log_prior} + c",
    )


def _normal_prior(prior: KnownSigma | FreeSigma, write: Write) -> Step:
    statement = (
        rf"\mu &\sim \mathcal N(\mu_0, \tau^2) = \mathcal N({write(prior.mean)},\ {write(prior.sd)}^2)"
    )
    unknowns = r"\mu" if isinstance(prior, KnownSigma) else r"\mu,\sigma"
    return _plus_prior(statement, r"- \frac{(\mu - \mu_0)^2}{2\tau^2}", unknowns)


def _known_sigma(fit: Fit, prior: KnownSigma, write: Write) -> list[Step]:
    after, n = prior.updated(fit.moments), fit.data.n
    tau, sigma = f"{write(prior.sd)}^2", f"{write(prior.sigma)}^2"
    top = rf"{n}\cdot {tau}\cdot {write(fit.moments.mean)} + {sigma}\cdot {write(prior.mean)}"
    numbers = rf"\frac{{{top}}}{{{n}\cdot {tau} + {sigma}}}"
    root = [
        r"\frac{n(\bar x - \mu)}{\sigma^2} &= \frac{\mu - \mu_0}{\tau^2}",
        _MU_MAP + r" &= \frac{n\tau^2\bar x + \sigma^2\mu_0}{n\tau^2 + \sigma^2}",
        f"&= {numbers}",
        f"&{_equals(exact.map_mean(fit), after.mean, write)}",
    ]
    update = [
        r"1/\tau_n^2 &= 1/\tau^2 + n/\sigma^2",
        rf"p(\mu\mid D) &= \mathcal N({_MU_MAP}, \tau_n^2)",
        rf"&\approx \mathcal N({write(after.mean)},\ {write(after.sd)}^2)",
    ]
    return [
        _normal_prior(prior, write),
        Step("Set the derivative in μ to zero, and solve. σ stays as given.", root),
        Step(
            "The conjugate update: prior times likelihood is a Normal again. Its sd is τₙ, and the prior's was τ.",
            update,
        ),
    ]


def _free_sigma(fit: Fit, prior: FreeSigma, write: Write) -> list[Step]:
    steps = [_normal_prior(prior, write)]
    if isinstance(fit.posterior, FreeSigmaPosterior):
        b, c, e = map(write, fit.posterior.cubic)
        slopes = [r"d &= \bar x - \mu", r"\sigma^2 &= S/n + d^2", r"nd/\sigma^2 &= (\mu - \mu_0)/\tau^2"]
        peaks = [
            rf"\mu &\approx {write(peak.mu)},\quad \sigma \approx {write(peak.sigma)}" for peak in fit.peaks
        ]
        choice = (
            "Of its two peaks the MAP is the higher, listed first."
            if len(peaks) == 2
            else "Its one peak is the MAP."
        )
        steps += [
            Step("Set the derivatives in σ and in μ to zero. The flat prior on σ adds nothing.", slopes),
            Step(
                f"Together they make a cubic. {choice if isinstance(fit.map, Unique) else ''}",
                [f"0 &= d^3 + {b}d^2 + {c}d + {e}", *peaks],
            ),
        ]
    if not isinstance(fit.map, Unique):
        steps.append(Step(f"There is no one MAP. {fit.map.reason}"))
    return [*steps, Step("This prior has no conjugate update, so the interval comes from an integral.")]


def _updated(after: NormalInverseGamma, formulas: tuple[str, str, str, str], write: Write) -> Step:
    names = (r"m_n", r"\kappa_n", r"\alpha_n", r"\beta_n")
    values = (after.mean, after.kappa, after.alpha, after.beta)
    lines = [
        f"{name} &= {formula} = {write(value)}"
        for name, formula, value in zip(names, formulas, values, strict=True)
    ]
    return Step("The conjugate update: the posterior is a Normal-inverse-gamma.", lines)


def _conjugate(fit: Fit, prior: NormalInverseGamma, write: Write) -> list[Step]:
    after = prior.updated(fit.moments)
    values = ", ".join(map(write, (prior.mean, prior.kappa, prior.alpha, prior.beta)))
    statement = rf"m, \kappa, \alpha, \beta &= {values}"
    beta = r"\beta + \frac{S}{2} + \frac{\kappa n(\bar x - m)^2}{2\kappa_n}"
    mu = [
        r"n(\bar x - \mu) &= \kappa(\mu - m)",
        rf"{_MU_MAP} &= m_n {_equals(exact.map_mean(fit), after.mean, write)}",
    ]
    variance = (
        rf"\frac{{\beta_n}}{{\alpha_n + 3/2}} = \frac{{{write(after.beta)}}}{{{write(after.alpha)} + 1.5}}"
    )
    return [
        _plus_prior(statement, r"- (2\alpha + 3)\log\sigma - \frac{2\beta + \kappa(\mu - m)^2}{2\sigma^2}"),
        _updated(
            after, (r"\frac{\kappa m + n\bar x}{\kappa + n}", r"\kappa + n", r"\alpha + n/2", beta), write
        ),
        Step("Set the derivative in μ to zero, and solve.", mu),
        Step(
            "Do the same for σ².",
            [
                r"\frac{\alpha_n + 3/2}{\sigma^2} &= \frac{\beta_n}{\sigma^4}",
                *_sigma("MAP", variance, after.peak_sigma, write),
            ],
        ),
    ]


def _reference(fit: Fit, write: Write) -> list[Step]:
    steps = [_plus_prior(r"p(\mu,\sigma^2) &\propto 1/\sigma^2", r"- 2\log\sigma")]
    if not isinstance(fit.map, Unique):
        return [*steps, worked.no_root("MAP", fit.map.reason)]
    assert isinstance(fit.posterior, NormalInverseGamma)
    data = fit.moments
    variance = rf"\frac{{S}}{{n + 2}} = \frac{{{write(data.squares)}}}{{{data.n} + 2}}"
    return [
        *steps,
        Step(
            "The prior is flat in μ, so that derivative has the MLE's root.",
            [rf"{_MU_MAP} &= \bar x {_equals(exact.mean(fit), data.mean, write)}"],
        ),
        Step(
            "Set the derivative in σ to zero, and solve.",
            [
                r"\frac{n + 2}{\sigma} &= \frac{S}{\sigma^3}",
                *_sigma("MAP", variance, fit.map.value.sigma, write),
            ],
        ),
        _updated(fit.posterior, (r"\bar x", "n", "(n - 1)/2", "S/2"), write),
    ]
