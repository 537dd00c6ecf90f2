"""The real pages beside their yardsticks, in one run and with the same server settings. See docs/performance.md."""

import argparse
import asyncio
import statistics
import subprocess
import sys
import time
from contextlib import ExitStack
from dataclasses import astuple
from pathlib import Path

import numpy as np

from benchmarks import (
    classroom,
    crowd,
    doorway,
    fits,
    groups,
    latency,
    learning,
    remote,
    room,
    serving,
    thumb,
    unfinished,
)

BASELINE = serving.streamlit("benchmarks/baseline.py")
PAGES = {name: name for name in ("coin", "durations", "classes", "rates", "classifier")} | {
    "risk": "risk?view=theta"
}
FOLLOWING = ("coin", "durations", "classes", "rates", "likelihood")
OTHERS = ("", "compare", "risk?view=theta", "classifier")
CHECKOUTS = {"ours": serving.ROOT}  # --against adds "other".


def report(
    measure: str, ours: float, theirs: float, unit: str, target: float, at_least: bool = False
) -> None:
    ratio = ours / theirs
    is_met = ratio >= target if at_least else ratio <= target
    goal = f"at {'least' if at_least else 'most'} {target}: {'met' if is_met else 'MISSED'}"
    print(f"{measure}: {ours:,.4g} against {theirs:,.4g} {unit}, ratio {ratio:.2f} ({goal})")


def hosted() -> None:
    seen = {}
    with serving.chromium() as browser:
        for name, folder in CHECKOUTS.items():
            with serving.serve_checkout(folder) as server:
                page = latency.open_page(browser, f"{server.url}/coin")  # This also pays for the imports.
                nearby, _ = latency.drag(page)
                page.context.close()
                rounds = [astuple(remote.visits(browser, server, "coin")) for _ in range(3)]
                seen[name] = each = remote.Visits(*np.median(rounds, axis=0))
                if name == "ours":
                    page = latency.static_page(browser, f"{server.url}/coin")
                    static = statistics.median(latency.drag(page)[0] for _ in range(3))
                    page.context.close()
            print(
                f"Slow line, {name}: first visit {each.first_megabytes:.2f} MB in {each.first_seconds:.1f} s, "
                f"second {each.second_megabytes:.3f} MB in {each.second_seconds:.1f} s, "
                f"held slider {each.updates_a_second:.1f} updates a second ({nearby:.1f} without the line)"
            )
    report(
        "Held slider, to a static page", seen["ours"].updates_a_second, static, "a second", 0.7, at_least=True
    )
    if "other" in seen:
        report("First visit, to the other", seen["ours"].first_seconds, seen["other"].first_seconds, "s", 0.5)


def newcomers() -> None:
    cpu = {}
    for name, folder in CHECKOUTS.items():
        for visitors in (100, 150, 200, 250, 300):
            with serving.serve_checkout(folder) as server:
                with serving.chromium() as browser:
                    files = doorway.files_of_a_visit(browser, server, "coin")
                outcome = asyncio.run(doorway.arrive(server, "coin", files, visitors))
            cpu.setdefault(name, outcome.cpu_ms_each)
            print(
                f"{visitors} newcomers in 10 s, {name}: {len(files)} files and {outcome.cpu_ms_each:.0f} ms of "
                f"processor each, p50 {outcome.p50_seconds:.2f} s, p95 {outcome.p95_seconds:.2f} s, "
                f"{outcome.errors} errors"
            )
            if outcome.p95_seconds > 1:
                break
    if "other" in cpu:
        report("Processor time per newcomer, to the other", cpu["ours"], cpu["other"], "ms", 0.25)


def live() -> None:
    with serving.chromium() as browser, serving.serve() as ours, serving.serve(BASELINE) as plain:
        pages = {name: latency.open_page(browser, f"{ours.url}/{path}") for name, path in PAGES.items()}
        medians = latency.median_repaints({"baseline": latency.open_page(browser, plain.url), **pages})
        baseline, _ = medians["baseline"]
        for name, page in pages.items():
            first, exact = medians[name]
            report(
                f"Repaint after an instant click, {name}", first, baseline, "ms", 0.7 if name == "coin" else 1
            )
            rate, blank = latency.drag(page)
            print(f"  final chart after {exact:.0f} ms; held, {rate:.1f} updates a second and {blank} blank")


def follow() -> None:
    with serving.chromium() as browser, serving.serve() as server, remote.slow_line(server) as (far, _):
        for name in FOLLOWING + OTHERS:
            for line, address in (("", server.url), (", slow line", far)):
                seen = thumb.rates(browser, f"{address}/{name}")
                measure = f"Held slider, the chart to the thumb alone, /{name}{line}"
                if name in FOLLOWING:
                    report(measure, seen.chart, seen.thumb, "a second", 0.8, at_least=True)
                else:
                    print(f"{measure}: {seen.chart:.1f} against {seen.thumb:.1f} a second")


def together() -> None:
    with serving.serve() as server:
        plain = crowd.cpu_seconds(server, "coin")
        for name, link in crowd.LINKS.items():
            report(
                f"30 visitors on one link, {name}, to /coin", crowd.cpu_seconds(server, link), plain, "s", 4
            )
    arrived, files = crowd.from_a_low_limit(300)
    print(
        f"From a limit of 256 open files, {arrived} of 300 visitors got in, and the server held {files} files"
    )


def cold() -> None:
    times: dict[str, list[float]] = {"coin": [], "": []}
    with serving.chromium() as browser:
        for _ in range(3):
            for page, command in (("coin", serving.streamlit()), ("", BASELINE)):
                start = time.monotonic()
                with serving.serve(command) as server:
                    opened = latency.open_page(browser, f"{server.url}/{page}")
                    times[page].append(time.monotonic() - start)
                    opened.context.close()
    report(
        "Cold start to first chart", statistics.median(times["coin"]), statistics.median(times[""]), "s", 1
    )


def release() -> None:
    with ExitStack() as running:
        servers = [running.enter_context(serving.serve_checkout(folder)) for folder in CHECKOUTS.values()]
        ours, *others = classroom.cpu_ms_per_release(servers)
    print(f"Processor time for a slider's release: {ours:.1f} ms")
    for other in others:
        report("The same, to the other", ours, other, "ms", 1)


def hall() -> None:
    with serving.serve(BASELINE) as server:
        plain = classroom.run(server, "", 100)
    seen = {}
    for name, folder in CHECKOUTS.items():
        with serving.serve_checkout(folder) as server:
            seen[name] = each = classroom.run(server, "coin", 100)
        print(
            f"100 visitors, {name}: p50 {each.p50_ms:.0f} ms, p95 {each.p95_ms:.0f} ms, {each.cpu_share:.0%} of a "
            f"core, {each.megabytes:.0f} MB, {each.megabytes_each:.2f} MB a visitor, {each.errors} errors"
        )
    report("100 visitors, p95", seen["ours"].p95_ms, plain.p95_ms, "ms", 0.1)
    report("100 visitors, memory", seen["ours"].megabytes, plain.megabytes, "MB", 1.5)


def phones() -> None:
    seen = room.lecture(500)
    print(
        f"500 phones joined and answered in {seen.seconds:.1f} s (at most 10): p95 {seen.p95_seconds:.3f} s "
        f"(at most 0.5), {seen.lost} lost, {seen.failed} failed requests, {seen.cpu_share:.0%} of a core"
    )
    report("The teacher's slider, to an empty room", seen.release_ms, seen.empty_release_ms, "ms", 2)
    report("The same while held", seen.held_rate, seen.empty_held_rate, "a second", 0.5, at_least=True)
    print(f"An answer reached the chart within {seen.slowest_news_seconds:.2f} s (at most 2)")


def largest() -> None:
    for visitors in range(20, 301, 20):
        with serving.serve() as server:
            outcome = classroom.run(server, "coin", visitors)
        print(f"{visitors} visitors: p95 {outcome.p95_ms:,.0f} ms, {outcome.errors} errors")
        if outcome.p95_ms >= 250:
            break


def drags() -> None:
    counts: list[int] = []
    for manner, behave in (
        ("only releasing", classroom.moving),
        ("also dragging", classroom.dragging(counts)),
    ):
        with serving.serve() as server:
            outcome = classroom.run(server, "coin?data={}H,7T", 60, 15, behave)
        print(
            f"60 visitors with their own data, {manner}: releases p50 {outcome.p50_ms:.0f} ms, p95 "
            f"{outcome.p95_ms:.0f} ms, {sum(counts) / 15:.0f} frames a second, {outcome.megabytes:.0f} MB, "
            f"{outcome.errors} errors"
        )


def uploads() -> None:
    for name, folder in CHECKOUTS.items():
        with serving.serve_checkout(folder) as server:
            sizes = classroom.large_uploads(server)
        print(f"MB after each of ten large uploads, {name}: {', '.join(f'{size:.0f}' for size in sizes)}")


def soak() -> None:
    with serving.serve() as server:
        sizes, uploads = classroom.soak(server, minutes=10)
    print(f"Soak with {uploads} uploads, MB after each minute: {', '.join(f'{size:.0f}' for size in sizes)}")


def files() -> None:
    subprocess.run([sys.executable, "-m", "benchmarks.files"], check=True)
    subprocess.run([sys.executable, "-m", "benchmarks.slow_files"], check=True)


def fit() -> None:
    for name, milliseconds in fits.milliseconds().items():
        print(f"A fit with its curves, {name}: {milliseconds:.2f} ms")
    small, large = (unfinished.milliseconds(tasks) for tasks in (1_000, 100_000))
    report("A fit of 1,000 tasks with 100 unfinished, to its limit", small, 50, "ms", 1)
    report("The same for 100,000 tasks, to 1,000", large, small, "ms", 100)
    for n in (20, 1000):
        for name, milliseconds in fits.slowest_toy_milliseconds(n).items():
            print(f"The slowest toy set of {n:,} points, {name}: {milliseconds:.0f} ms")


def curves() -> None:
    learning.report()


def ranking() -> None:
    for kind in ("outcomes", "rates", "durations"):
        few, many = (groups.milliseconds(kind, size) for size in (1_000, 10_000))
        report(f"Learning and ranking 10,000 groups against 1,000, {kind}", many, few, "ms", 15)


if __name__ == "__main__":
    usual = {"remote": hosted, "doorway": newcomers}
    usual |= {
        part.__name__: part
        for part in (
            live,
            follow,
            together,
            cold,
            release,
            hall,
            phones,
            drags,
            uploads,
            files,
            fit,
            curves,
            ranking,
        )
    }
    parts = usual | {"largest": largest, "soak": soak}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "parts", nargs="*", help=f"any of {', '.join(parts)}; by default all but the last two"
    )
    parser.add_argument(
        "--against", type=Path, help="another checkout, for remote, doorway, release, hall and uploads"
    )
    arguments = parser.parse_args()
    if unknown := set(arguments.parts) - set(parts):
        parser.error(f"there is no part {unknown.pop()}")
    if arguments.against:
        CHECKOUTS["other"] = arguments.against.resolve()
    sys.stdout.reconfigure(line_buffering=True)
    for name in arguments.parts or usual:
        parts[name]()
