"""The pictures of the course. Each takes a matplotlib Axes and a fitted model, and never fits."""

from svmlib.plots.boundaries import boundary, cutoffs, decision, regions
from svmlib.plots.data import class_dots, frame, number_line, points, rings
from svmlib.plots.diagnostics import alphas, costs, losses
from svmlib.plots.marks import area, band, dots, line, message, probe, text, uprights
from svmlib.plots.matrices import heatmap
from svmlib.plots.space import Space
from svmlib.plots.style import BLUE, BOUNDARY, EDGE, GREY, INK, ORANGE, PALE, PURPLE, TEAL, tint

__all__ = [
    "BLUE", "BOUNDARY", "EDGE", "GREY", "INK", "ORANGE", "PALE", "PURPLE", "TEAL", "Space",
    "alphas", "area", "band", "boundary", "class_dots", "costs", "cutoffs", "decision", "dots",
    "frame", "heatmap", "line", "losses", "message", "number_line", "points", "probe", "regions",
    "rings", "text", "tint", "uprights",
]  # fmt: skip
