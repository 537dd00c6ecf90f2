"""A teacher's page and real phones, through all that goes wrong in a hall."""

import io
import json
import re
import secrets
from urllib.error import HTTPError
from urllib.request import ProxyHandler, Request, build_opener

import zxingcpp
from PIL import Image
from playwright.sync_api import expect

from benchmarks import serving
from tests.browser.test_access import audit  # noqa: F401
from tests.browser.test_hosting import hosted, nginx  # noqa: F401
from tests.browser.visitor import Visitor


def post(address, headers=None, **message):
    request = Request(address, json.dumps(message).encode(), headers or {})
    try:
        with build_opener(ProxyHandler({})).open(request) as response:
            return json.load(response)
    except HTTPError as error:
        return json.load(error)


def answer(address, text):
    """One more student, without a browser."""
    token = secrets.token_hex(12)
    question = post(address, token=token)["question"]
    assert not post(address, token=token, question=question["id"], answer=text)["refusal"]


def ask_the_room(teacher):
    teacher.button("Ask the room").click()
    return teacher.dialog.locator(".room-address").get_attribute("href")


def send(phone, text):
    phone.page.get_by_role("textbox", name="Your answer").fill(text)
    phone.button("Send").tap()


def test_a_guess_outlasts_a_lost_connection_and_reloads(visit, audit):  # noqa: F811
    teacher = visit("/coin?step=practise-coin")
    address = ask_the_room(teacher)
    expect(teacher.dialog.get_by_test_id("stAlert")).to_contain_text("Phones can't reach this address")
    expect(teacher.dialog.locator(".qr")).to_be_hidden()
    teacher.dialog.get_by_text("Show the QR code anyway").click()
    (scanned,) = zxingcpp.read_barcodes(Image.open(io.BytesIO(teacher.dialog.locator(".qr").screenshot())))
    assert scanned.text == address
    teacher.page.keyboard.press("Escape")

    fetched = []

    def watch(page):
        page.on("request", lambda request: fetched.append(request.url))
        page.on("websocket", lambda socket: fetched.append(socket.url))

    join, _, code = address.rpartition("/")
    phone = visit(
        f"{join}/AAAA-AAAA", phone=True, wait=False, before=watch, bypass_csp=True
    )  # For axe's sake.
    status = phone.page.get_by_role("status")
    expect(phone.page.get_by_role("alert")).to_contain_text("No open room has this code")
    phone.page.get_by_role("textbox", name="The code").fill(code.lower())
    phone.button("Join").tap()
    send(phone, "two thirds")
    expect(phone.page.get_by_role("alert")).to_contain_text("is not a number")
    phone.settle = lambda: None  # There is no Streamlit to wait for.
    assert audit(phone) == [] and phone.sideways_scroll == 0

    phone.page.context.set_offline(True)
    send(phone, "3/4")
    expect(status).to_contain_text("has not arrived")
    phone.page.goto("about:blank")  # A locked phone may drop the page.
    phone.page.context.set_offline(False)
    phone.page.goto(address)
    expect(status).to_contain_text("Received: 3/4")
    expect(teacher.page.locator(".room-count")).to_have_text("1 of 1 answered")
    assert all(url.startswith(join) for url in fetched)

    stranger = visit(teacher.page.url)
    stranger.button("Reveal").click()
    stranger.expect_estimates("0.750", "0.667")
    teacher.page.reload()
    expect(teacher.page.locator(".room-count")).to_have_text("1 of 1 answered")
    answer(address, "2/3")  # A late arrival, for whom the stranger has not closed the question.
    teacher.button("Reveal").click()
    expect(teacher.plot).to_contain_text("2 guesses")
    expect(status).to_contain_text("you left out the prior")
    teacher.page.get_by_role("link", name="Next").click()
    expect(phone.page.get_by_role("heading")).to_contain_text("dog")
    expect(phone.page.get_by_role("textbox")).to_have_value("")

    first_tab, teacher = teacher.page, Visitor(teacher.page.context.new_page())
    teacher.page.goto(first_tab.url)
    first_tab.goto("about:blank")
    assert ask_the_room(teacher) != address
    teacher.button(f"Go back to room {code}").click()
    expect(teacher.page.locator(".room-count")).to_have_text("0 of 2 answered")

    teacher.page.route("**/join/news", lambda route: route.fulfill(status=404, body="<h1>Not here</h1>"))
    expect(teacher.page.get_by_role("alert")).to_contain_text("may not pass /join on")


def test_answers_disturb_neither_a_held_slider_nor_typed_text(visit):
    teacher = visit("/coin?a=1&b=1")
    page, count = teacher.page, teacher.page.locator(".room-answers")
    teacher.button("Share").click()
    address = ask_the_room(teacher)
    teacher.dialog.get_by_text("Be the data").click()
    teacher.type("Choices", "Tea, Coffee")
    teacher.confirm("Start")
    answer(address, "Tea")
    teacher.expect_estimates("1.000", "1.000")

    teacher.hold(0.03, 1.05, index=1)
    teacher.expect_estimates("1.000", "0.0333")
    answer(address, "Coffee")
    expect(count).to_have_text("2")
    page.wait_for_timeout(1000)
    teacher.expect_estimates("1.000", "0.0333")
    page.mouse.up()
    teacher.expect_estimates("0.500", "0.0323")

    page.goto(f"{page.url}&exact=1")
    expect(count).to_have_text("2")
    field = page.get_by_role("textbox", name="a: pulls")
    field.fill("1")
    field.press_sequentially("2")
    answer(address, "Tea")
    expect(teacher.stat("mle")).to_have_text("0.667")
    page.keyboard.type("3")
    expect(field).to_have_value("123")


def test_a_room_spans_two_workers_and_outlasts_a_restart(visit, nginx, tmp_path):  # noqa: F811
    with hosted(nginx, tmp_path) as site:
        teacher = visit(f"{site.url}/coin?step=practise-coin")
        address = ask_the_room(teacher)
        teacher.page.keyboard.press("Escape")
        phone = visit(address, phone=True, wait=False)
        for text in ("2/3", "0.75", "0.2"):
            answer(address, text)
        assert site.routes("-", f"/join/{address.rpartition('/')[2]}") == site.workers.keys()

        expect(phone.button("Send")).to_be_visible()
        for worker in site.workers.values():
            worker.process.kill()
            worker.process.wait(10)
        send(phone, "0.667")
        expect(phone.page.get_by_role("status")).to_contain_text("has not arrived")
        flags = [f"--server.port={worker.port}", "--server.baseUrlPath=explorer"]
        flags += ["--server.address=127.0.0.1", "--server.headless=true"]
        with serving.listening([*serving.streamlit(), *flags], worker.port):
            expect(phone.page.get_by_role("status")).to_contain_text("Received: 0.667")
            connection = teacher.page.get_by_test_id("stApp")
            expect(connection).to_have_attribute("data-test-connection-state", "CONNECTED", timeout=90_000)
            expect(teacher.page.locator(".room-count")).to_have_text("4 of 4 answered")
            teacher.button("Reveal").click()
            expect(teacher.page.locator(".room-words")).to_have_text(re.compile("^2 of 4 were right"))

            # nginx names the sender itself, so a made-up name brings no more tries.
            tries = [
                post(f"{site.url}/join/A{number}", {"X-Forwarded-For": f"name{number}"}, token="t" * 20)
                for number in range(125)
            ]
            assert any("Too many wrong codes" in reply["problem"] for reply in tries)
