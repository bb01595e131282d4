"""Photograph a lesson's slides at 1280×720: python -m tools.slides LESSON OUT_DIR

Writes contact sheets of six slides each, and lists every slide that needs work.
"""

import argparse
import io
import math
import sys
from collections.abc import Iterator
from pathlib import Path

from PIL import Image, ImageOps
from playwright.sync_api import Page

from svmlib.launch.lessons import LessonError, find_lesson
from tools.browser import chromium, new_page, serve, wait_for_slide
from tools.refresh import NOTEBOOKS

COLUMNS, ROWS = 2, 3
THUMBNAIL = (960, 540)
LEGIBLE = 1.0  # the scale at which text is 20 px, and a figure as large as in the notebook

_MEASURE = r"""() => {
    const slide = document.querySelector(".slide.current");
    const [room, content] = [".room", ".content"].map((part) => slide.querySelector(part));
    const tall = content.getBoundingClientRect().bottom > room.getBoundingClientRect().bottom + 1;
    const prose = slide.cloneNode(true);
    prose.querySelectorAll("code, pre, script, style, mjx-container").forEach((e) => e.remove());
    return {
        scale: Number(slide.dataset.scale),
        figure: slide.matches(".has-figure"),
        overflows: !slide.querySelector(".svm-workbench")
            && (tall || content.scrollWidth > content.clientWidth + 1),
        bad_maths: !!slide.querySelector("mjx-merror") || /\$.+\$/s.test(prose.textContent),
        error: !!slide.querySelector(".stderr, [data-mime-type$='.stderr']"),
    };
}"""


def faults(page: Page) -> list[str]:
    """What is wrong with the slide on show."""
    slide = page.evaluate(_MEASURE)
    size = f"{slide['scale']:.0%} size" if slide["figure"] else f"{20 * slide['scale']:.0f} px type"
    found = {
        "overflows": slide["overflows"],
        f"shrank to {size}": slide["scale"] < LEGIBLE,
        "has mathematics that did not render": slide["bad_maths"],
        "shows an error or a warning": slide["error"],
    }
    return [fault for fault, present in found.items() if present]


def each_slide(page: Page) -> Iterator[int]:
    """Step through the slides, and yield each one's number when it has come to rest."""
    page.keyboard.press("Home")
    for number in range(1, page.locator(".slide").count() + 1):
        wait_for_slide(page)
        yield number
        page.keyboard.press("PageDown")


def contact_sheet(pictures: list[Image.Image]) -> Image.Image:
    framed = [ImageOps.expand(p.resize(THUMBNAIL, Image.LANCZOS), 4, "grey") for p in pictures]
    width, height = framed[0].size
    sheet = Image.new("RGB", (COLUMNS * width, math.ceil(len(framed) / COLUMNS) * height), "grey")
    for index, picture in enumerate(framed):
        sheet.paste(picture, (index % COLUMNS * width, index // COLUMNS * height))
    return sheet


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("lesson", metavar="LESSON")
    parser.add_argument("folder", metavar="OUT_DIR", type=Path)
    arguments = parser.parse_args()
    try:
        lesson = find_lesson(arguments.lesson, [NOTEBOOKS])
    except LessonError as error:
        parser.error(str(error))

    pictures, problems = [], []
    with serve("present", lesson) as server, chromium() as browser:
        page = new_page(browser)
        server.open_slides(page)
        for number in each_slide(page):
            pictures.append(Image.open(io.BytesIO(page.screenshot())))
            problems += [f"slide {number} {fault}" for fault in faults(page)]

    arguments.folder.mkdir(parents=True, exist_ok=True)
    for stale in arguments.folder.glob(f"{lesson.stem}_sheet_??.png"):
        stale.unlink()
    for number, start in enumerate(range(0, len(pictures), COLUMNS * ROWS), 1):
        path = arguments.folder / f"{lesson.stem}_sheet_{number:02}.png"
        contact_sheet(pictures[start : start + COLUMNS * ROWS]).save(path)
        print(path)
    print(f"{len(pictures)} slides, {len(problems)} problems", *problems, sep="\n  ")
    sys.exit(bool(problems))


if __name__ == "__main__":
    main()
