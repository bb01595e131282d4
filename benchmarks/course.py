"""What a student waits for besides frames, and a figure's memory: python -m benchmarks.course"""

import re
import tempfile
import time
from pathlib import Path
from statistics import median

from playwright.sync_api import expect

from svmlib import exercises
from svmlib.exercises.catalogue import find
from svmlib.exercises.kinds import Choice, Function
from tools import browser

FIRST_CELL = "from svmlib.widgets import playground\nexplorer = playground()"
MEMORY = """
import gc, psutil
for frame in range({frames}):
    explorer.set(gamma=explorer.controls["gamma"].stops[10 + abs(frame % 80 - 40)])
gc.collect()
print(psutil.Process().memory_info().rss // 10**6)
"""


def launch_and_memory() -> None:
    with tempfile.TemporaryDirectory() as folder, browser.chromium() as chromium:
        page, start = browser.new_page(chromium), time.perf_counter()
        with browser.serve("lab", Path(folder)) as server:
            server.open(page, "00_start_here.ipynb")
            print(f"svmlib lab to lesson 00, kernel ready  {time.perf_counter() - start:.1f} s")
            cells = [FIRST_CELL, MEMORY.format(frames=500), MEMORY.format(frames=0)]
            server.open(page, server.write_notebook("memory", cells))

            def run(cell: int) -> str:
                page.evaluate(
                    "(i) => jupyterapp.shell.currentWidget.content.activeCellIndex = i", cell
                )
                browser.command(page, "notebook:run-cell")
                output = page.locator(".jp-Cell-outputArea").nth(cell)
                expect(output).to_contain_text(re.compile(r"\d"))
                return output.inner_text().strip()

            start = time.perf_counter()
            run(0)
            page.wait_for_selector(".svm-picture img")
            print(f"first cell to a live playground        {time.perf_counter() - start:.1f} s")
            print("kernel MB after each 500 frames       ", *(run(1) for _ in range(10)))
            sizes = []
            for _ in range(5):
                for _ in range(20):
                    run(0)
                sizes.append(run(2))
            print("kernel MB after each 20 reruns        ", *sizes)


def checks() -> None:
    times = {}
    for name in exercises.names():
        exercise = find(name)
        if isinstance(exercise, Choice):
            answer = exercise.answer
        else:
            answer = exercise.solution if isinstance(exercise, Function) else exercise.solution()
        start = time.perf_counter()
        assert exercises.check(name, answer)
        times[name] = 1000 * (time.perf_counter() - start)
    slowest = max(times, key=times.get)
    print(
        f"checking {len(times)} right answers: median {median(times.values()):.1f} ms, "
        f"slowest {times[slowest]:.0f} ms ({slowest})"
    )


if __name__ == "__main__":
    launch_and_memory()
    checks()
