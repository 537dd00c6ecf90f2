"""The real pages beside baseline.py, in one run and with the same server settings. See docs/performance.md."""

import argparse
import statistics
import subprocess
import sys
import time
from itertools import product

from benchmarks import classroom, fits, latency, serving

BASELINE = serving.streamlit("benchmarks/baseline.py")
PAGES = {"coin": "coin", "durations": "durations", "classes": "classes", "risk": "risk?view=theta"}


def report(measure: str, ours: float, baseline: float, unit: str, target: float) -> None:
    ratio = ours / baseline
    verdict = "met" if ratio <= target else "MISSED"
    print(
        f"{measure}: {ours:,.0f} against {baseline:,.0f} {unit}, {ratio:.2f} × baseline (at most {target}: {verdict})"
    )


def fit() -> None:
    for name, milliseconds in fits.milliseconds().items():
        print(f"A fit with its curves, {name}: {milliseconds:.2f} ms")
    for n in (20, 1000):
        for name, milliseconds in fits.slowest_toy_milliseconds(n).items():
            print(f"The slowest toy set of {n:,} points, {name}: {milliseconds:.0f} ms")


def live() -> None:
    with serving.chromium() as browser, serving.serve() as ours, serving.serve(BASELINE) as plain:
        pages = {name: latency.open_page(browser, f"{ours.url}/{path}") for name, path in PAGES.items()}
        baseline = latency.open_page(browser, plain.url)
        # The chart sets off at the press, so a click with no time between press and release is the worst case.
        for gesture, press_ms in (("an instant click", 0), ("a 50 ms click", 50)):
            medians = latency.median_repaints({"baseline": baseline, **pages}, press_ms)
            for name in PAGES:
                measure = f"Release to repaint after {gesture}, {name}"
                report(measure, medians[name], medians["baseline"], "ms", 0.7 if name == "coin" else 1)
        for name, page in pages.items():
            rate, blank = latency.drag(page)
            per_repaint = rate * medians["baseline"] / 1000
            print(
                f"Dragging, {name}: {rate:.1f} updates a second, {per_repaint:.2f} per baseline repaint, {blank} blank"
            )


def cold() -> None:
    times: dict[str, list[float]] = {"coin": [], "": []}
    with serving.chromium() as browser:
        for _ in range(5):
            for page, command in (("coin", serving.streamlit()), ("", BASELINE)):
                start = time.monotonic()
                with serving.serve(command) as server:
                    opened = latency.open_page(browser, f"{server.url}/{page}")
                    times[page].append(1000 * (time.monotonic() - start))
                    opened.context.close()
    report(
        "Cold start to first chart", statistics.median(times["coin"]), statistics.median(times[""]), "ms", 1
    )


def hall() -> None:
    with serving.serve(BASELINE) as server:
        plain = classroom.run(server, "", 100)
    with serving.serve() as server:
        ours = classroom.run(server, "coin", 100)
    report("100 visitors, p95", ours.p95_ms, plain.p95_ms, "ms", 0.1)
    report("100 visitors, memory", ours.megabytes, plain.megabytes, "MB", 1.5)
    print(f"100 visitors: {ours.errors} errors, {ours.cpu_share:.0%} of a core, p50 {ours.p50_ms:.0f} ms")


def largest() -> None:
    for visitors in range(20, 301, 20):
        with serving.serve() as server:
            outcome = classroom.run(server, "coin", visitors)
        print(f"{visitors} visitors: p95 {outcome.p95_ms:,.0f} ms, {outcome.errors} errors")
        if outcome.p95_ms >= 250:
            break


def drags() -> None:
    for visitors, backs_off in product((30, 60), (True, False)):
        held: list[float] = []
        with serving.serve() as server:
            outcome = classroom.run(server, "coin", visitors, 30, classroom.dragging(backs_off, held))
        manner = "backing off" if backs_off else "never backing off"
        print(
            f"{visitors} dragging, {manner}: releases p50 {outcome.p50_ms:.0f} ms, "
            f"p95 {outcome.p95_ms:.0f} ms; {len(held) / 30:.0f} live updates a second in all, {outcome.errors} errors"
        )


def files() -> None:
    subprocess.run([sys.executable, "-m", "benchmarks.files"], check=True)


def soak() -> None:
    with serving.serve() as server:
        sizes, uploads = classroom.soak(server, minutes=10)
    print(f"Soak with {uploads} uploads, MB after each minute: {', '.join(f'{size:.0f}' for size in sizes)}")


if __name__ == "__main__":
    parts = {part.__name__: part for part in (fit, live, cold, hall, largest, drags, files, soak)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", help=f"any of {', '.join(parts)}; all by default")
    sys.stdout.reconfigure(line_buffering=True)
    for name in parser.parse_args().parts or parts:
        parts[name]()
