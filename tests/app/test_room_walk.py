"""A teacher and some phones act at random, and the room must hold what a plain model of it does."""

import os
import random

import pytest

from mapmle_ui.room import limits, store
from tests.app.phones import Phone
from tests.app.test_room import ask, dots, own_folder, reloaded  # noqa: F401

WALKS, STEPS = int(os.environ.get("WALKS", 2)), 4 * int(os.environ.get("WALK_STEPS", 30))
RIGHT = {
    "/coin?step=posterior": "3/5",
    "/likelihood?step=by-hand": "2/3",
    "/classes?step=unseen-class": "10%",
}
SURVEY, CHOICES = "/coin", ["Yes", "No"]


@pytest.fixture(autouse=True)
def any_speed(monkeypatch):
    """A quick machine taps faster than a phone may."""
    monkeypatch.setattr(limits, "REQUESTS_IN_TEN_SECONDS", 10**6)


class Model:
    """`answers` has each phone's answer to each question. A question is a step's link, or a survey's number."""

    def __init__(self, screen):
        self.screen, self.is_revealed, self.survey, self.surveys = screen, False, None, 0
        self.answers, self.seen = {}, {}

    @property
    def asking(self):
        return self.survey if self.screen == SURVEY else self.screen

    @property
    def held(self):
        return self.answers.setdefault(self.asking, {})

    def send(self, phone, answer):
        """Whether it is accepted. Repeating what the room already holds always is."""
        question = self.seen[phone]
        if question == self.asking and not self.is_revealed and answer != "no idea":
            self.held[phone] = answer
        return self.answers.get(question, {}).get(phone) == answer


def teach(app, model, rng):
    action = rng.choice(["turn", "press", "press", "reload"])
    if action == "turn":
        model.screen, model.is_revealed = rng.choice([SURVEY, *RIGHT]), False
        return app.go(model.screen)
    if action == "reload" and not model.is_revealed:
        return reloaded(app)
    if model.screen != SURVEY:
        was_revealed, model.is_revealed = model.is_revealed, True
        return reloaded(app) if was_revealed else app.click("Reveal")
    if model.survey:
        model.survey = None
        return app.click("Close the question")
    model.survey = model.surveys = model.surveys + 1
    app.click("Share").click("Ask the room").set("segmented_control", "Activity", "Be the data")
    return app.set("text_input", "Choices", ", ".join(CHOICES)).click("Start")


def check_phone(phone, model):
    assert phone.status == 200
    model.seen[phone] = model.asking
    assert (phone.question is None) == (model.asking is None)
    if phone.question:
        own = model.held.get(phone, "")
        assert (phone.question["answer"], phone.question["isOpen"]) == (own, not model.is_revealed)
        is_right = (phone.question["feedback"] or {}).get("isRight")
        assert is_right == (own == RIGHT[model.screen] if own and model.is_revealed else None)


def check_projector(app, model, code, phones):
    if model.asking is None:
        return
    question, _ = store.shared().look(code, phones[0].token)
    held = list(model.held.values())
    assert store.shared().answers(question.id) == held
    assert f"{len(held)} of {len(phones)} answered" in " ".join(app.text.split())
    if model.screen == SURVEY:
        assert (app.settings.data.heads, app.settings.data.tails) == tuple(map(held.count, CHOICES))
    else:
        assert len(app.settings.guesses) == (len(held) if model.is_revealed else 0)


@pytest.mark.parametrize("seed", range(WALKS))
def test_the_room_holds_what_the_model_does(seed):
    rng, model = random.Random(seed), Model(next(iter(RIGHT)))
    app, code = ask(model.screen)
    phones, outcomes = [], set()
    for _ in range(STEPS):
        chance = rng.random()
        if not phones or chance < 0.03:
            phones.append(phone := Phone(code))
        elif chance < 0.3:
            app = teach(app, model, rng)
            check_projector(app.run(), model, code, phones)
            continue
        elif (phone := rng.choice(phones)).question and chance < 0.8:  # It may not have seen the page turn.
            answer = rng.choice([*(phone.question["choices"] or RIGHT.values()), "no idea"])
            outcomes.add(is_accepted := model.send(phone, answer))
            assert (phone.send(answer).complaint == "") == is_accepted
        else:
            phone.poll()
        check_phone(phone, model)
    assert outcomes == {True, False}


@pytest.mark.parametrize("seed", range(WALKS))
def test_everyone_flips_holds_what_the_phones_saw(seed):
    """The teacher moves on, reloads, looks at another page, changes the prior, and starts again."""
    rng = random.Random(seed)
    app, code = ask("/coin?a=2&b=2", "Everyone flips")
    phones, flips, stage, strength, refused = [Phone(code) for _ in range(4)], {}, 0, 4, 0
    for _ in range(STEPS // 2):
        phone, chance = rng.choice(phones), rng.random()
        if chance < 0.6:
            own, is_away = flips.get(phone, ""), chance < 0.08
            wanted = min(len(own) + rng.choice([1, 2]), 5)
            link = app.link
            phone.poll()
            if is_away:
                app.go("/rates")
            is_accepted = wanted == len(own) or not (stage or is_away)
            assert (phone.send(str(wanted)).complaint == "") == is_accepted
            refused += not is_accepted
            if is_away:
                app.go(link)
            now = flips[phone] = phone.poll()["answer"]
            assert now.startswith(own) and len(now) == (wanted if is_accepted else len(own))
        elif chance < 0.7:
            app = reloaded(app)
        elif chance < 0.8:
            app.set("slider", "Strength", float(strength := rng.choice([4, 10, 22])))
        elif stage < 2:
            app.click(("Pool the flips", "Tell the secret")[stage])
            stage += 1
        else:
            if seen := "".join(flips.values()):
                assert sorted(app.click("Close the question").state.link.params["data"]) == sorted(seen)
            app.click("Ask the room").set("segmented_control", "Activity", "Everyone flips").click("Start")
            flips, stage = {}, 0

        imaginary = strength / 2 - 1
        maps = {
            phone: (own.count("H") + imaginary) / (len(own) + 2 * imaginary)
            for phone, own in flips.items()
            if own
        }
        # Equal dots stand in a block around their value, but so few make one column.
        assert sorted(dots(app.run(), "MAPs")["x"]) == pytest.approx(sorted(maps.values()))
        assert ("True θ" in app.chart_text) == bool(phone.poll()["outcome"]) == (stage == 2)
        if phone in maps:
            assert float(phone.question["feedback"]["map"]) == pytest.approx(maps[phone], abs=6e-4)
    assert refused
