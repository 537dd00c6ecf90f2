"""The three activities, from the teacher's buttons to the phones and back."""

import json
from dataclasses import replace

import pytest

from mapmle_ui.lesson.steps import BUILT_IN
from mapmle_ui.room import store, teacher, web
from tests.app.driver import App
from tests.app.phones import Phone

EXERCISE = "/coin?data=HHTHHHTH&a=3&b=3&answers=hidden&check=map&question=Which+peak%3F"  # MLE 3/4, MAP 2/3


@pytest.fixture(autouse=True)
def own_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path))


def ask(link, activity=None, fields=()):
    """The teacher's page, and the code of its room."""
    app = App(link)
    if activity:
        app.click("Share")
    app.click("Ask the room")
    if activity:
        app.set("segmented_control", "Activity", activity)
        for kind, label, value in fields:
            app.set(kind, label, value)
        app.click("Start")
    else:
        app.state.dialog = None
        app.run()
    return app, store.shared().code_of(app.test.session_state[teacher.KEY])


def reloaded(app):
    again = App(app.link)
    again.test.session_state[teacher.KEY] = app.test.session_state[teacher.KEY]
    return again.run()


def dots(app, name):
    return next(trace for trace in app.charts[0]["data"] if trace["name"] == name)


def test_guesses_are_counted_and_then_marked_and_drawn():
    app, code = ask(EXERCISE)
    phones = [Phone(code).send(typed) for typed in ("2/3", "0.667", "66.7%", "0.75", "3/4", "0.1")]
    idle = Phone(code)
    assert "Which peak?" in idle.heard and "0.66" not in idle.heard and "isRight" not in phones[0].heard
    assert "6 of 7 answered" in " ".join(app.run().text.split()) and "guesses" not in app.chart_text

    app.click("Reveal")
    for each in (app, reloaded(app)):
        assert "3 of 6 were right. A third of you left out the prior." in each.text
        assert list(dots(each, "6 guesses")["x"]) == pytest.approx([0.1, 2 / 3, 0.667, 0.667, 0.75, 0.75])
    assert [phone.poll()["feedback"]["isRight"] for phone in phones] == [True] * 3 + [False] * 3
    assert "left out the prior" in phones[3].question["feedback"]["words"]
    assert idle.poll()["outcome"] == "The answer is 0.667." and not idle.question["isOpen"]

    app.set("slider", "a:", 9.0)  # Exploring afterwards does not change who was right.
    assert phones[0].poll()["feedback"]["isRight"]


def test_the_phones_follow_the_lesson_and_back_loses_no_answer():
    app, code = ask("/coin?step=practise-coin")
    phone = Phone(code).send("0.5")
    app.go("/classes?step=practise-classes")
    assert phone.poll()["answer"] == "" and "next" in json.dumps(phone.question["words"])
    app.go("/rates")
    assert phone.poll() is None
    app.go("/coin?step=practise-coin")
    assert phone.poll()["answer"] == "0.5" and phone.question["isOpen"]


def test_a_question_asked_again_of_other_data_starts_empty():
    app, code = ask(EXERCISE)
    phone = Phone(code).send("2/3")
    app.click("Reveal").go(EXERCISE.replace("HHTHHHTH", "TTT"))
    assert phone.poll()["answer"] == "" and phone.question["isOpen"]


def test_a_name_is_chosen_from_a_list():
    app, code = ask("/compare?data=Ada:2/2,Bo:90/100,Cy:40/80&a=4&b=2&answers=hidden&check=first_by_map")
    phones = [Phone(code).send(name) for name in ("Ada", "Bo", "Bo")]
    assert phones[0].question["choices"] == ["Ada", "Bo", "Cy"]
    assert "2 of 3 were right." in app.click("Reveal").text and "Chosen: Bo 2, Ada 1." in app.text
    assert [phone.poll()["feedback"]["isRight"] for phone in phones] == [False, True, True]


def test_everyone_flips():
    app, code = ask("/coin?data=HHT&a=3&b=3", "Everyone flips")
    rooms = store.shared()
    question = rooms.latest(code, teacher.screen(app.state))
    phones = []
    for wanted in ("HHHHH", "HHHTT", "HHHTT", "TT"):  # The coin is loaded for each flip, to get known ones.
        phones.append(phone := Phone(code))
        for count, side in enumerate(wanted, 1):
            rooms.ask(code, replace(question, bias=side == "H"))
            phone.send(str(count))
    rooms.ask(code, replace(question, bias=0.55))

    app.run()
    assert sorted(dots(app, "MLEs")["x"]) == pytest.approx([0, 0.6, 0.6, 1])
    assert sorted(dots(app, "MAPs")["x"]) == pytest.approx([2 / 6, 5 / 9, 5 / 9, 7 / 9])
    app.set("slider", "Strength", 22.0)
    assert sorted(dots(app, "MAPs")["x"]) == pytest.approx([10 / 22, 13 / 25, 13 / 25, 15 / 25])
    assert phones[0].poll()["feedback"] == {"mle": "1.000", "map": "0.600", "words": ""}

    app.click("Pool the flips")
    assert app.stats["Pooled: 11 heads in 17"] == f"MLE {11 / 17:.3f}, MAP {21 / 37:.3f}"
    assert "not counted" in phones[3].send("3").complaint
    assert "0.55" not in app.link + app.text + app.chart_text + json.dumps(phones[0].poll())

    app = reloaded(app).click("Tell the secret")
    assert "The true θ is 0.55. The MAP was closer for 4 of you, the MLE for 0." in app.text
    assert app.stats["MLEs: average miss"] == "0.275"  # 0.45, 0.05, 0.05 and 0.55
    assert phones[0].poll()["feedback"]["words"] == "Your MAP was closer." and "0.55" in phones[0].heard

    assert "data=HHHHHHHHTTHHHTTTT&" in app.click("Close the question").link
    assert phones[0].poll() is None


@pytest.mark.parametrize(
    ("link", "fields", "answers", "data"),
    [
        ("/coin", [], ["Yes", "No", "Yes"], "HTH"),
        (
            "/classes",
            [("text_input", "Choices", "tea, coffee,neither")],
            ["tea"] * 2,
            "tea:0,coffee:0,neither:0,tea,tea",
        ),
        ("/durations", [], ["25", "1 h"], "25,60"),
        ("/durations?family=lognormal&prior=reference", [], ["25", "40"], "25,40"),
        ("/rates", [], ["3", "0"], "3,0"),
    ],
)
def test_answers_become_ordinary_data(link, fields, answers, data):
    before = App(link).link
    app, code = ask(link, "Be the data", fields)
    assert app.settings.data.n == 0
    for answer in answers:
        assert not Phone(code).send(answer).complaint
    assert app.run().state.link.params["data"] == data

    late = Phone(code)
    app.click("Close the question")
    assert "not counted" in late.send(answers[0]).complaint
    assert app.run().state.link.params["data"] == data and App(app.link).stats == app.stats
    assert app.click("Undo").link == before


def test_a_silly_value_is_dropped_and_its_phone_is_told():
    app, code = ask("/durations?prior=reference", "Be the data", [("selectbox", "Answers in", "d")])
    *_, silly = [Phone(code).send(value) for value in ("1", "2", "3", "9999")]
    assert app.run().widget("menu_button", "Drop").options[0] == "9999 d"
    app.pick("Drop", "9999")
    assert app.settings.data.mean == 2 and silly.poll()["isDropped"]
    assert app.click("Put back").settings.data.n == 4
    silly.send("6")
    assert app.run().settings.data.mean == 3


def test_bad_choices_are_refused_with_the_reason():
    app, code = ask("/coin", "Be the data", [("text_input", "Choices", "Yes, No, Maybe")])
    assert "Give two choices" in app.messages and Phone(code).question is None


def test_the_link_gives_no_control_and_closing_deletes_the_room():
    app, code = ask(EXERCISE)
    phone = Phone(code)
    assert code not in app.link and app.test.session_state[teacher.KEY] not in app.link + app.markup
    App(app.link).click("Reveal")
    assert phone.poll()["isOpen"]
    app.click("Ask the room").click("Close the room")
    phone.poll()
    assert phone.status == 404 and "joined" not in app.text


def test_without_a_state_folder_only_the_room_is_missing(tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path / "file"))
    app = App(EXERCISE).click("Ask the room")
    assert "can't write to its state folder" in app.messages
    app.state.dialog = None
    assert app.click("Reveal").stats["MAP"] == "0.667"
    assert Phone("ANY").status == 503


@pytest.mark.slow
def test_every_built_in_step_can_be_asked():
    app, code = ask(EXERCISE)
    phone = Phone(code)
    for step in (step for lesson in BUILT_IN for step in lesson.steps):
        app.go(f"/{step.page}?step={step.name}")
        assert phone.poll()["isOpen"] and not phone.question["answer"], step.name
        assert not phone.send((phone.question["choices"] or ["0.4321"])[0]).complaint, step.name
        app.click("Reveal")
        is_marked = bool(step.asked) and not step.is_a_bet
        assert not phone.poll()["isOpen"] and bool(phone.question["feedback"]) == is_marked, step.name
        assert phone.question["choices"] or "0.4321" in app.chart_text + app.text, step.name
        web._requests.of(phone.token).clear()  # No class goes through a lesson this fast.


@pytest.mark.parametrize(
    ("prior", "peak"),
    [
        ("a=0.5&b=0.5", "none"),
        ("a=1&b=1", "1.000"),
        ("a=1e9&b=1e9", "0.500"),
        ("prior=mixture&weight=0.5&a=20&b=2&a2=2&b2=20", "0.957"),  # Nearly all Beta(23, 2).
        ("prior=drawn&positions=0,0.5,1&heights=0,1,0", "0.750"),  # θ³(1 − θ)
    ],
)
def test_three_heads_on_a_phone_under_any_prior(prior, peak):
    app, code = ask(f"/coin?{prior}", "Everyone flips")
    store.shared().ask(code, replace(teacher.activity(app.state, code), bias=1))
    phone = Phone(code).send("3")
    assert app.run().stats["MAPs"] == phone.poll()["feedback"]["map"] == peak
    assert "The true θ is 1." in app.click("Pool").click("Tell").text


def test_a_bet_is_drawn_but_not_marked():
    app, code = ask("/coin?step=two-wins")
    phones = [Phone(code).send(bet) for bet in ("1", "0.75")]
    assert list(dots(app.click("Reveal"), "2 guesses")["x"]) == [0.75, 1] and "right" not in app.text
    assert [phone.poll()["feedback"] for phone in phones] == [None, None] and "1.000" not in phones[0].heard


@pytest.mark.parametrize(("link", "best"), [("/durations", 30), ("/durations?mean=2&sd=0.1&sigma=0.1", 60)])
def test_the_rooms_times_meet_the_teachers_prior_but_not_the_examples(link, best):
    app, code = ask(link, "Be the data")
    Phone(code).send("20"), Phone(code).send("40")
    assert float(app.run().stats["MAP"].split()[0]) == best  # (120 + 20 + 40) / 3 under the teacher's


def test_a_second_round_starts_empty_and_the_projector_says_what_is_wanted():
    app, code = ask("/coin", "Guess")
    phone = Phone(code).send("0.5")
    assert "Your answer: MAP" in app.text
    app.click("Ask the room").click("Start")
    assert phone.poll()["answer"] == "0.5"  # It is still open.
    assert "0 of 1 was right." in app.click("Reveal").text
    app.click("Ask the room").click("Start")
    assert phone.poll()["answer"] == "" and not phone.send("0.6").complaint
    assert "1 of 1 was right." in app.click("Reveal").text


@pytest.mark.parametrize(("step", "label"), [("two-wins", ""), ("practise-coin", "MAP")])
def test_a_phone_names_the_quantity_only_where_the_card_does(step, label):
    assert Phone(ask(f"/coin?step={step}")[1]).question["label"] == label


def test_the_rooms_answers_are_other_data():
    app, _ = ask("/durations?data=2,3,9&elapsed=1", "Be the data")
    assert not app.settings.elapsed
