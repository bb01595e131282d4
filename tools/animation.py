"""Records the README's animation: a point dragged across the playground, in real JupyterLab."""

import io
import tempfile
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw

from tools import browser

TARGET = Path(__file__).parents[1] / "docs" / "drag.gif"
CELL = """
from svmlib.widgets import playground
explorer = playground(C=10, gamma=2)
start = explorer.data.X[explorer.data.X[:, 1].argmin()]
route = [start, (-0.5, -0.1), (-0.1, 0.85), (0.9, 0.9), (1.1, -0.3), start]
print(*(explorer.canvas.panels[0].transData.transform(route) / explorer.size).ravel())
"""
FRAMES_PER_LEG = 11
POINTER = np.array([(0, 0), (0, 19), (5, 15), (8, 22), (11, 21), (8, 14), (14, 14)])


def record() -> list[Image.Image]:
    with (
        tempfile.TemporaryDirectory() as folder,
        browser.serve("lab", Path(folder)) as server,
        browser.chromium() as chromium,
    ):
        page = browser.new_page(chromium, 1400, 1000)
        server.open(page, server.write_notebook("drag", [CELL]))
        browser.run_all(page)
        figure, image = page.locator(".svm-figure"), page.locator(".svm-picture img")
        shares = np.array(page.locator(".jp-RenderedText").inner_text().split(), dtype=float)
        box, outer = image.bounding_box(), figure.bounding_box()
        bottom_left = np.array([box["x"], box["y"] + box["height"]])
        route = bottom_left + shares.reshape(-1, 2) * (box["width"], -box["height"])
        page.mouse.move(*route[0])
        page.mouse.down()
        frames = []
        legs = np.linspace(route[:-1], route[1:], FRAMES_PER_LEG + 1, axis=1)[:, 1:]
        for at in legs.reshape(-1, 2):
            page.mouse.move(*at)
            page.wait_for_timeout(600)  # for the sharp picture
            frames.append(Image.open(io.BytesIO(figure.screenshot())).convert("RGB"))
            arrow = POINTER + at - (outer["x"], outer["y"])
            ImageDraw.Draw(frames[-1]).polygon(arrow.ravel().tolist(), "black", "white")
        return frames


if __name__ == "__main__":
    frames = record()
    palette = frames[len(frames) // 2].quantize(128, Image.Quantize.MAXCOVERAGE, kmeans=50)
    first, *rest = (frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames)
    first.save(TARGET, save_all=True, append_images=rest, duration=70, loop=0)
    print(f"{TARGET.name}: {TARGET.stat().st_size // 1000} kB")
