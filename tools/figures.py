"""Contact sheets of a lesson's figures at each control's ends: -m tools.figures DIR [LESSON...]."""

import io
import sys
import textwrap
from pathlib import Path

import numpy as np
from matplotlib import font_manager
from PIL import Image, ImageDraw, ImageFont

from tools import tour

FONT = ImageFont.truetype(font_manager.findfont("DejaVu Sans"), 14)
PER_SHEET = 6


def tile(figure, stop: str) -> Image.Image:
    width, height = figure.size
    page = Image.new("RGB", (width + 8, height + 66), "#dde3ea")
    page.paste(Image.open(io.BytesIO(figure.canvas.jpeg(1))), (4, 22))
    pen = ImageDraw.Draw(page)
    pen.text((4, 3), stop, "#a00000", FONT)
    pen.text((4, height + 24), textwrap.fill(figure.sentence, width // 8), "black", FONT)
    return page


def sheet(tiles: list[Image.Image]) -> Image.Image:
    width, height = tiles[0].size
    page = Image.new("RGB", (width * min(2, len(tiles)), height * -(-len(tiles) // 2)), "white")
    for place, image in enumerate(tiles):
        page.paste(image, (place % 2 * width, place // 2 * height))
    return page


def main(folder: Path, prefixes: list[str]) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for lesson in tour.lessons(prefixes):
        for figure, _ in tour.figures_of(lesson):
            tiles = {}
            for stop in tour.ends(figure):
                tiles.setdefault((figure.picture.jpeg, figure.sentence), tile(figure, stop))
            distinct = list(tiles.values())
            stem = f"{lesson.name[:2]}_{tour.name_of(figure)}"
            for first in range(0, len(distinct), PER_SHEET):
                path = folder / f"{stem}_{first // PER_SHEET + 1}.png"
                sheet(distinct[first : first + PER_SHEET]).save(path)
                print(path)
            for name, times in tour.frame_times(figure).items():
                print(f"  {name}: median {np.median(times):.0f} ms, slowest {max(times):.0f} ms")


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2:])
