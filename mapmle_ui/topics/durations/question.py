"""What to predict: how many tasks, by when, and how fast the team works."""

import datetime as dt
import re

from mapmle_core import Ambiguous, InputError
from mapmle_core._parsing import spans
from mapmle_core.checks import quoted
from mapmle_core.durations import schedule, text
from mapmle_ui.state.page import Page
from mapmle_ui.state.settings import with_computed
from mapmle_ui.topics.durations.settings import UNITS, DurationsSettings
from mapmle_ui.widgets import controls


def draw(page: Page[DurationsSettings]) -> None:
    settings = page.settings
    with controls.row(align="top"):
        controls.typed(page, "tasks", f"{settings.item.capitalize()}s to add up")
        label, hint = (
            ("Deadline", f"A date, or {UNITS[settings.unit]}")
            if settings.are_times
            else ("Limit", "Optional")
        )
        controls.typed(page, "deadline", label, parse=_deadline, placeholder=hint)
    if not settings.are_times:
        return
    with controls.row(align="top"):
        if not settings.elapsed:
            label = f"Team's {UNITS[settings.unit]} a week"
            controls.typed(page, "week", label, parse=_week, placeholder="For dates")
        hint = "For dates" if settings.elapsed else "Today"
        controls.typed(page, "start", "Start date", parse=_start, placeholder=hint)
    controls.toggle(page, "elapsed", "These are elapsed times, not effort")


def _deadline(settings: DurationsSettings, typed: str) -> float | dt.date | None:
    """Weeks and days are the calendar's, and no amount of work, unless the data themselves count them."""
    if settings.are_times:
        if day := schedule.read_date(typed) or schedule.next_on(typed, settings.first_day):
            return day
        if not _counts_like_the_data(settings, typed) and (day := schedule.end_of(typed, settings.first_day)):
            return day
    number = amount(settings, typed, "a date, such as 2027-03-15")
    return None if number is None else with_computed(settings, {"deadline": number}).deadline


def _week(settings: DurationsSettings, typed: str) -> float | None:
    number = amount(settings, typed)
    return None if number is None else with_computed(settings, {"week": number}).week


def _start(_: DurationsSettings, typed: str) -> dt.date | None:
    if typed.strip().lower() == "today":
        return dt.date.today()
    day = schedule.read_date(typed)
    if typed.strip() and day is None:
        raise InputError(f"{quoted(typed)} is not a date. Write one such as 2027-03-15 or 15 March 2027.")
    return day


def _counts_like_the_data(settings: DurationsSettings, typed: str) -> bool:
    if settings.elapsed:
        return spans.depends_on_day(typed)
    return settings.unit == "d" and re.fullmatch(r"[\d.,]+ ?d(ays?)?", typed.strip(), re.I) is not None


def amount(settings: DurationsSettings, typed: str, other: str = "") -> float | None:
    """One amount, in any form that a duration can have."""
    instead = f", or {other}" if other else ""
    if settings.are_times and spans.depends_on_day(typed) and not _counts_like_the_data(settings, typed):
        raise InputError(
            f"{quoted(typed)} could be calendar time or work. Give {UNITS[settings.unit]}{instead}."
        )
    try:
        found = text.read_text(typed, unit=settings.unit, decimal=_decimal_mark(typed)).data
    except Ambiguous:
        raise InputError(f"{quoted(typed)} has two readings. Give units, such as 4h 30m.") from None
    except InputError:
        if not settings.are_times:
            raise
        found = None
    if found is None or found.n > 1 or found.unfinished:
        raise InputError(
            f"Give one amount, such as 2.5 or 2h 30m{instead}." if settings.are_times else "Give one number."
        )
    if found.smallest < 0 and settings.are_times:
        raise InputError("It must be at least 0.")
    return found.smallest if found.n else None


def _decimal_mark(typed: str) -> str | None:
    """A field holds one number, so its 1,000 is a thousand and its 37,5 is 37.5, as in every other field."""
    if re.fullmatch(r"\s*\d+,\d\d?\D*", typed):
        return ","
    return "." if re.fullmatch(r"\s*[1-9]\d{0,2}(,\d{3})+\D*", typed) else None
