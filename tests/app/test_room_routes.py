"""What a phone can and can't do, and the limits of a room."""

import json
import time
from dataclasses import replace

import pytest

from mapmle_ui.room import codes, limits, rich_text, store, web
from mapmle_ui.room.question import Question
from tests.app.phones import Phone, request

GUESS = Question(activity="guess", screen="one", words=["How many?"])


@pytest.fixture(autouse=True)
def rooms(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path))
    monkeypatch.setattr(web, "_wrong_codes", web.Recent(60))
    return store.shared()


@pytest.fixture
def code(rooms):
    return rooms.code_of(rooms.open_room())


def later(monkeypatch, seconds):
    then = time.time() + seconds
    monkeypatch.setattr(time, "time", lambda: then)


def test_the_page_is_small_and_the_same_for_every_code(code):
    status, page = request("GET", f"/join/{code}")
    assert status == 200 and len(page.encode()) < 50_000
    assert "src=" not in page and page == request("GET", "/join/NOSUCH")[1] == request("GET", "/join")[1]


def test_a_code_has_no_look_alikes_and_is_read_as_people_type_it(code):
    assert not set(codes.ALPHABET) & set("0OQD1IL2Z5S6G8BUV")
    assert Phone(f"{code[:4].lower()} – {code[4:]}").status == 200


def test_a_phone_has_one_answer_which_it_can_change_until_the_question_closes(rooms, code):
    question = rooms.ask(code, GUESS)
    first, second = Phone(code).send("0.5"), Phone(code).send("60%")
    assert first.send("3/5").question["answer"] == "3/5"
    assert rooms.answers(question.id) == ["3/5", "60%"]
    assert "60%" not in first.heard

    rooms.ask(code, replace(question, stage="closed"))
    assert "not counted" in first.send("0.7").complaint and first.question["answer"] == "3/5"
    assert second.send("60%").complaint == ""  # A retry after a lost reply is told that it arrived.
    assert rooms.answers(question.id) == ["3/5", "60%"]


def test_a_locked_phone_cannot_answer_the_next_question_by_mistake(rooms, code):
    rooms.ask(code, GUESS)
    phone = Phone(code)
    following = rooms.ask(code, replace(GUESS, screen="two"))
    assert "not counted" in phone.send("0.5").complaint
    assert phone.question["id"] == following.id and rooms.answers(following.id) == []


def test_a_phone_cannot_answer_in_another_room_or_read_the_news(rooms, code):
    theirs = rooms.ask(rooms.code_of(rooms.open_room()), GUESS)
    phone = Phone(code)
    phone.poll(question=theirs.id, answer="1")
    assert rooms.answers(theirs.id) == []
    assert request("POST", "/join/news", json.dumps({"key": phone.token, "question": 0}).encode())[0] == 404


@pytest.mark.parametrize(
    ("form", "sent", "kept", "complaint"),
    [
        ({"unit": "h"}, " 4 h ", "4 h", ""),
        ({}, "<b>hello</b>", "", "is not a number"),
        ({}, "1/0", "", "divides by zero"),
        ({}, "", "", "Type a number"),
        ({}, "1" * 31, "", "at most 30"),
        ({}, "\ud83d", "", "is not a number"),
        ({"choices": ["Yes", "No"]}, "Maybe", "", "not one of the choices"),
        ({"activity": "data"}, "2,5", "2.5", ""),
        ({"activity": "data"}, "1e300", "", "too large"),
        ({"activity": "data", "above_zero": True}, "0", "", "above 0"),
        ({"activity": "data", "takes": "count"}, "2.5", "", "whole number"),
        ({"activity": "data", "takes": "time", "unit": "min"}, "1 h 20 min", "80", ""),
        ({"activity": "data", "takes": "time", "unit": "min"}, "1:30", "", "not clear as a time"),
        ({"activity": "data", "takes": "time", "unit": "min"}, "-5", "", "negative"),
        ({"activity": "flips", "flips": 5}, "6", "", "at most 5"),
        ({"activity": "flips", "flips": 5}, "HHHHH", "", "whole number"),
        ({"activity": "flips", "flips": 5, "bias": 1}, "3", "HHH", ""),
    ],
)
def test_what_a_phone_may_send(rooms, code, form, sent, kept, complaint):
    rooms.ask(code, replace(GUESS, **form))
    phone = Phone(code).send(sent)
    assert phone.question["answer"] == kept
    assert complaint in phone.complaint and bool(complaint) == bool(phone.complaint)


def test_flips_are_never_made_again(rooms, code):
    question = rooms.ask(code, replace(GUESS, activity="flips", flips=5, bias=1))
    phone = Phone(code).send("2")
    rooms.ask(code, replace(question, bias=0))
    assert [phone.send(wanted).question["answer"] for wanted in "215"] == ["HH", "HH", "HHTTT"]


@pytest.mark.parametrize(
    ("body", "status"),
    [
        (b"", 400),
        (b"[]", 400),
        (b"[" * 2000, 400),
        (b"\xff", 400),
        (b'{"token": 1}', 400),
        (b" " * 3000, 413),
    ],
    ids=range(6),
)
def test_a_malformed_request_gets_a_message(code, body, status):
    got, reply = request("POST", f"/join/{code}", body)
    assert got == status and json.loads(reply)["problem"]


def test_trying_codes_is_stopped_but_not_the_phones_that_have_joined(code):
    inside = Phone(code)
    for _ in range(100):  # So many phones of a closed room are not a search.
        assert "No open room" in Phone("GONE").complaint
    for number in range(59):
        assert Phone(f"WRONG{number}").status == 404
    assert Phone(code).status == Phone("ANOTHER").status == 429
    inside.poll()
    assert inside.status == Phone(code, address="192.0.2.2").status == 200


def test_a_phone_that_sends_too_fast_is_slowed_alone(code, monkeypatch):
    monkeypatch.setattr(web, "_requests", web.Recent(1000))
    phone = Phone(code)
    for _ in range(50):
        assert phone.status == 200
        phone.poll()
    assert phone.status == 429 and Phone(code).status == 200


def test_a_full_room_and_a_full_server(rooms, code, monkeypatch):
    monkeypatch.setattr(limits, "MAX_PHONES", 2)
    monkeypatch.setattr(limits, "MAX_ROOMS", 2)
    first, _, third = (Phone(code) for _ in range(3))
    first.poll()
    assert first.status == 200 and "room is full" in third.complaint

    unused = rooms.open_room()
    with pytest.raises(store.Full, match="2 open rooms"):
        rooms.open_room()
    later(monkeypatch, 3600)
    rooms.open_room()
    with pytest.raises(store.NoRoom):
        rooms.code_of(unused)
    assert rooms.has_phone(code, first.token)


@pytest.mark.parametrize("ending", ["closed", "expired"])
def test_a_room_that_has_ended_leaves_nothing_on_the_disk(rooms, code, monkeypatch, ending):
    def on_disk():
        return b"".join(file.read_bytes() for file in rooms.path.parent.iterdir())

    rooms.ask(code, GUESS)
    phone = Phone(code).send("0.31415926")
    assert b"0.31415926" in on_disk()
    if ending == "closed":
        rooms.close_room(code)
    else:
        later(monkeypatch, 11.9 * 3600)
        rooms.sweep()
        assert phone.poll()["answer"] == "0.31415926"
        later(monkeypatch, 0.2 * 3600)
    phone.poll()
    assert phone.status == 404
    rooms.sweep()
    assert not any(text.encode() in on_disk() for text in ("0.31415926", "How many?", phone.token, code))


def test_a_question_reaches_the_phone_as_a_tree_with_no_markup_of_a_strangers():
    first, second = rich_text.from_markdown(
        r"**Why** $\frac{h}{\theta}$, \$5?" + "\n\n<img src=x> $\\href{x}{y}$ $\\left($"
    )
    fraction = ["mfrac", {}, ["mrow", {}, ["mi", {}, "h"]], ["mrow", {}, ["mi", {}, "θ"]]]
    assert first == [
        "p",
        {},
        ["strong", {}, "Why"],
        " ",
        ["math", {}, ["mrow", {}, fraction]],
        ", ",
        "$",
        "5?",
    ]
    assert second[2] == "<img src=x> " and '"href"' not in json.dumps(second)
