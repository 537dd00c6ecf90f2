"""The recorded results, and what it means to agree with them: the same numbers, in any wording."""

import json
import math
import re
from pathlib import Path
from urllib.parse import parse_qsl, urlsplit

import pytest

HERE = Path(__file__).parent
_NUMBER = re.compile(r"\d+/\d+|-?\d+(?:,\d{3})*(?:\.\d+)?(?:e[-+]?\d+)?|∞")


def load(name):
    return json.loads((HERE / name).read_text(encoding="utf-8"))


def page_of(link):
    return urlsplit(link).path.strip("/") or "home"


def keys_of(link):
    return dict(parse_qsl(urlsplit(link).query, keep_blank_values=True))


def numbers_in(text):
    """Each number as it is written, so that its rounding is known."""
    return [number.replace(",", "") for number in _NUMBER.findall(text.replace("−", "-"))]


def rounds_alike(shown, recorded, convert=float):
    """Whether two written numbers can be roundings of one value. No rounding excuses more than 5%."""
    if re.search("[/∞]", shown + recorded):
        return shown == recorded
    value = convert(float(recorded))
    slack = _half_step(shown) + abs(convert(float(recorded) + _half_step(recorded)) - value)
    return abs(float(shown) - value) <= min(slack, 0.05 * abs(value))


def missing_from(text, recorded):
    shown = numbers_in(text)
    return [number for number in recorded if not any(rounds_alike(each, number) for each in shown)]


def assert_same_estimate(shown, recorded, link):
    """Under the log-normal the readout may give the time, exp μ, in place of μ."""
    ours, theirs = numbers_in(shown), numbers_in(recorded)
    scales = (float, math.exp) if keys_of(link).get("family") == "lognormal" else (float,)
    assert len(ours) == len(theirs), (shown, recorded)
    for our, their in zip(ours, theirs, strict=True):
        assert any(rounds_alike(our, their, scale) for scale in scales), (shown, recorded)


def assert_same_results(results, recorded, page):
    assert recorded
    assert [name for name in recorded if name not in results] == []
    # The classifier's numbers come from an optimiser, whose last digits depend on the processor.
    tolerance = {"rel": 1e-5, "abs": 1e-8} if page == "classifier" else {"rel": 1e-9, "abs": 1e-14}
    for name, expected in recorded.items():
        found = results[name]
        if "(stopped early)" in name:  # This is no estimate, so its value is not promised.
            assert isinstance(found, int | float), name
        elif not isinstance(expected, str):
            assert found == pytest.approx(expected, **tolerance), name
        elif expected.startswith("None."):
            assert str(found).startswith("None. "), name
        elif expected.endswith("."):  # A sentence may be reworded.
            assert isinstance(found, str), name
        elif numbers_in(expected):
            assert numbers_in(found) == numbers_in(expected), name
        else:
            assert found == expected, name


def _half_step(number):
    digits, _, exponent = number.partition("e")
    return 0.5 * 10 ** (int(exponent or 0) - len(digits.partition(".")[2]))
