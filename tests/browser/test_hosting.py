"""deploy/nginx.conf, with only its ports and paths changed, before two real workers."""

import getpass
import gzip
import json
import os
import re
import shutil
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path
from urllib.request import ProxyHandler, Request, build_opener

import pytest
from playwright.sync_api import expect

from benchmarks import serving

# What Debian's own nginx.conf supplies, with its files moved and a log that names the worker.
SURROUNDINGS = """
daemon off;
user {user};
pid {folder}/nginx.pid;
events {{}}
http {{
    log_format routes '$upstream_addr $status $cookie_mapmle_worker $uri';
    access_log {folder}/routes.log routes;
    {temporary}
    include {folder}/site.conf;
}}
"""


@dataclass(frozen=True)
class Site:
    url: str
    workers: dict[str, serving.Server]
    log: Path

    def routes(self, cookie, path):
        """The workers that answered this visitor under `path`. nginx logs a request once it is over."""
        lines = (line.rsplit(" ", 3) for line in self.log.read_text().splitlines())
        return {worker.split(", ")[-1] for worker, _, sent, uri in lines if sent == cookie and path in uri}

    def get(self, path, **headers):
        with build_opener(ProxyHandler({})).open(Request(self.url + path, headers=headers)) as response:
            return response.headers, response.read()


@contextmanager
def hosted(nginx, folder):
    with ExitStack() as stack:
        workers = [stack.enter_context(serving.serve(flags=["--server.baseUrlPath=explorer"])) for _ in "ab"]
        addresses, port = [f"127.0.0.1:{worker.port}" for worker in workers], serving.free_port()
        config = (serving.ROOT / "deploy" / "nginx.conf").read_text(encoding="utf-8")
        for shipped, local in {
            "127.0.0.1:8511": addresses[0],
            "127.0.0.1:8512": addresses[1],
            "listen 8080": f"listen 127.0.0.1:{port}",
            "/var/cache/mapmle": f"{folder}/cache",
        }.items():
            assert shipped in config
            config = config.replace(shipped, local)
        (folder / "site.conf").write_text(config, encoding="utf-8")
        kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
        temporary = " ".join(f"{kind}_temp_path {folder}/{kind};" for kind in kinds)
        main = folder / "nginx.conf"
        main.write_text(SURROUNDINGS.format(user=getpass.getuser(), folder=folder, temporary=temporary))
        proxy = stack.enter_context(serving.listening([nginx, "-e", "stderr", "-c", str(main)], port))
        yield Site(f"{proxy.url}/explorer", dict(zip(addresses, workers, strict=True)), folder / "routes.log")


@pytest.fixture(scope="module")
def nginx(need):
    return need(shutil.which("nginx", path=f"{os.environ.get('PATH', '')}{os.pathsep}/usr/sbin"), "nginx")


@pytest.fixture(scope="module")
def site(nginx, tmp_path_factory):
    with hosted(nginx, tmp_path_factory.mktemp("nginx")) as running:
        yield running


def cookie_of(visitor):
    return next(each["value"] for each in visitor.page.context.cookies() if each["name"] == "mapmle_worker")


def test_links_charts_uploads_and_downloads_through_the_proxy(visit, site):
    responses = []
    visitor = visit(
        f"{site.url}/coin?data=HHHT&a=3&b=5",
        before=lambda page: page.on("response", lambda each: responses.append(each)),
    )
    page = visitor.page
    visitor.expect_estimates("0.750", "0.500")
    visitor.hold(0.1, 1.05)
    expect(page.locator(".chart")).to_contain_text("MAP 0.865")  # 32/37, while the slider is held
    page.mouse.up()
    expect(page).to_have_url(re.compile(r"/explorer/coin\?.*a=30&"))

    # Past the 1 MB that nginx takes by default.
    visitor.use_file("exam.csv", b"result\n" + b"yes\nyes\nyes\nyes\nno\n" * 60_000)
    expect(visitor.stat("mle")).to_contain_text("0.800")
    visitor.open_tab("Export")
    assert json.loads(visitor.download("JSON"))["results"]["MAP"] == pytest.approx(
        240_029 / 300_033, rel=1e-12
    )
    cookie = cookie_of(visitor)
    assert len(site.routes(cookie, "/upload_file/")) == 1
    assert site.routes(cookie, "/") - {"-"} == site.routes(cookie, "/upload_file/")  # "-" is nginx's cache

    assert visitor.shared_link().startswith(f"{site.url}/coin?data=240000H,60000T&")
    visitor.close_dialog()
    visitor.go_to("Classes")
    assert visitor.shared_link().startswith(f"{site.url}/classes?")
    visitor.close_dialog()

    expect(page.get_by_test_id("stAppDeployButton")).to_have_count(0)
    page.get_by_test_id("stMainMenu").get_by_role("button").click()
    expect(page.get_by_role("menu")).to_contain_text("Print")
    expect(page.get_by_role("menu")).not_to_contain_text(re.compile("Rerun|Clear cache"))

    scripts = {
        each.url: each.headers.get("content-encoding") for each in responses if each.url.endswith(".js")
    }
    assert any("/static/" in url for url in scripts) and any("plotly-basic.min.js" in url for url in scripts)
    assert [url for url, encoding in scripts.items() if encoding != "gzip"] == []


def test_a_script_is_compressed_only_for_those_who_ask(site):
    path = re.search(r'src="\.(/static/js/[^"]+\.js)"', site.get("/")[1].decode())[1]
    headers, packed = site.get(path, **{"Accept-Encoding": "gzip"})
    assert gzip.decompress(packed) == site.get(path)[1]
    assert "max-age" in headers["Cache-Control"]


def test_visitors_from_one_address_are_spread_and_each_stays_put(site):
    cookies = [re.match(r"mapmle_worker=([^;]+)", site.get("/coin")[0]["Set-Cookie"])[1] for _ in range(40)]
    for cookie in cookies * 3:
        site.get("/_stcore/health", Cookie=f"mapmle_worker={cookie}")
    routes = {frozenset(site.routes(cookie, "/health")) for cookie in cookies}
    assert routes == {frozenset([worker]) for worker in site.workers}


def test_a_visitor_without_cookies_stays_put_too(site):
    for _ in range(40):
        site.get("/_stcore/host-config")
    assert len(site.routes("-", "/host-config")) == 1


def test_a_frame_in_another_site_draws_and_downloads(visit, site, tmp_path):
    course = tmp_path / "course.html"
    link = f"{site.url}/coin?data=HHT&tab=export&embed=true"
    course.write_text(f'<iframe src="{link}" width="1300" height="740"></iframe>')
    page = visit(course.as_uri(), wait=False).page
    frame = page.frame_locator("iframe")
    expect(frame.locator(".chart")).to_contain_text("MAP 0.600", timeout=60_000)
    with page.expect_download() as download:
        frame.get_by_role("button", name="JSON").click()
    assert json.loads(download.value.path().read_bytes())["results"]["MAP"] == pytest.approx(0.6)


def test_the_bare_sub_path_keeps_its_query(visit, site):
    visitor = visit(f"{site.url}?imaginary=4")
    expect(visitor.plot).to_contain_text("MAP 0.545")  # 6/11
    visitor.page.get_by_role("link", name="Start the lesson").click()
    expect(visitor.page).to_have_url(f"{site.url}/coin?step=two-wins")


def test_a_visit_outlasts_its_workers_death_and_return(visit, nginx, tmp_path):
    with hosted(nginx, tmp_path) as site:
        visitor = visit(f"{site.url}/coin?data=HHHT&a=3&b=5")
        visitor.type("Flips", "HTTTTT")
        expect(visitor.page).to_have_url(re.compile("data=HTTTTT&"))
        (worker,) = site.routes(cookie_of(visitor), "/health")
        site.workers[worker].process.kill()
        site.workers[worker].process.wait(10)

        visitor.page.reload()
        visitor.wait_for_chart()
        visitor.expect_estimates("0.167", "0.250")
        expect(visitor.page.locator(".chart")).to_contain_text("MAP 0.250")
        flags = [f"--server.port={site.workers[worker].port}", "--server.baseUrlPath=explorer"]
        flags += ["--server.address=127.0.0.1", "--server.headless=true"]
        with serving.listening([*serving.streamlit(), *flags], site.workers[worker].port):
            visitor.page.wait_for_timeout(11_000)  # nginx passes over a dead worker for 10 s.
            # The workers share no cookie secret, and the token that the first gave out is still good.
            visitor.use_file("exam.csv", b"result\nyes\nyes\nno\nyes\nyes\n")
        visitor.expect_estimates("0.800", "0.545")
        assert site.routes(cookie_of(visitor), "/upload_file/") == site.workers.keys() - {worker}
