"""Lesson 01: a threshold on the masses of mice."""

from collections.abc import Iterator

import numpy as np

from svmlib.exercises.compare import unordered
from svmlib.exercises.kinds import Choice, Function, Number

WHOLE_STREET = "That is the whole street; the margin is half of it."
MIDPOINT_OF_MEANS = (
    "That threshold is midway between the two average masses. "
    "The margin depends only on the nearest mouse of each class."
)


@Number(
    form="two numbers, (threshold, margin)",
    mistakes={
        (26, 6): WHOLE_STREET,
        (25.83, 2.83): MIDPOINT_OF_MEANS,
        (25.83, 3): MIDPOINT_OF_MEANS,
        (25.83, 5.5): MIDPOINT_OF_MEANS,
        (3, 26): "Give the threshold first and the margin second.",
    },
    hints=[
        "Mark the six mice on a line. Which two face each other across the gap?",
        "The threshold is midway between those two. The margin is its distance to either one.",
    ],
    explanation=r"""
    The edge mice are the heaviest that is not obese, 23 g, and the lightest that is obese, 29 g.
    A threshold $t$ between them has margin $\min(t - 23,\ 29 - t)$. Moving $t$ lengthens one
    distance and shortens the other, so the smaller is largest when they are equal:

    $$t = \frac{23 + 29}{2} = 26, \qquad \text{margin} = \frac{29 - 23}{2} = 3.$$
    """,
)
def threshold_by_hand() -> tuple[float, float]:
    left, right = max(18, 20, 23), min(29, 30, 35)
    return (left + right) / 2, (right - left) / 2


@Number(
    form="a list of masses, in any order",
    up_to=unordered,
    mistakes={
        (23, 29): "Those are the mice that hold the threshold in place. Which ones do not?",
        (18, 35): "Those can go, but they are not the only ones. Delete them and look again.",
    },
    hints=[
        "Look at how you worked out the threshold. Which masses did you use?",
        "A mouse can go if the two edge mice are the same without it.",
    ],
    explanation=r"""
    The threshold $(23 + 29)/2$ mentions only the two edge mice. Delete the other four, all at
    once if you like, and 23 g and 29 g are still the edges, so nothing moves. Delete 23 g instead
    and the edge falls back to 20 g, which takes the threshold to $(20 + 29)/2 = 24.5$.
    """,
)
def mice_to_delete() -> list[int]:
    not_obese, obese = [18, 20, 23], [29, 30, 35]
    edges = max(not_obese), min(obese)
    return [mass for mass in not_obese + obese if mass not in edges]


# A mouse of 28 g that is not obese joins the six. The threshold (a) stays at 26 g,
# (b) moves by less than 1 g, (c) jumps to 28.5 g, or (d) no longer exists.
outlier_prediction = Choice(
    options="abcd",
    answer="c",
    mistakes={
        "a": "Left at 26 g, on which side of the threshold would the new mouse be?",
        "b": "An average would move only a little. Is this threshold an average of all the mice?",
        "d": "Compare the new mouse with the lightest obese one. Do the classes overlap?",
    },
    hints=[
        "The maximal margin classifier must put every training mouse on its own side.",
        "Which two mice are the edges now?",
    ],
    explanation=r"""
    The new mouse is the heaviest that is not obese, so it becomes an edge. The threshold jumps to
    $(28 + 29)/2 = 28.5$ and the margin shrinks from 3 g to 0.5 g. One unusual mouse has overruled
    all the others.
    """,
)


def colonies(random: np.random.Generator) -> Iterator[tuple[np.ndarray, np.ndarray]]:
    yield np.array([31.0, 17, 22, 38, 21]), np.array([1, -1, -1, 1, -1])
    for size in (2, 5, 8, 13, 20):
        y = random.permutation(np.append([-1, 1], random.choice([-1, 1], size - 2)))
        yield (random.uniform(24, 32) + y * random.uniform(1, 12, size)).round(1), y


def whole_street(masses: np.ndarray, y: np.ndarray) -> tuple[float, float]:
    threshold, margin = max_margin_threshold.solution(masses, y)
    return threshold, 2 * margin


def between_means(masses: np.ndarray, y: np.ndarray) -> tuple[float, float]:
    left, right = masses[y == -1].mean(), masses[y == 1].mean()
    return (left + right) / 2, (right - left) / 2


@Function(
    inputs=colonies,
    mistakes={whole_street: WHOLE_STREET, between_means: MIDPOINT_OF_MEANS},
    hints=[
        "`masses[y == -1]` holds the masses of the mice that are not obese. They are not sorted.",
        "The edges are the `.max()` of one class and the `.min()` of the other.",
        "Return two numbers: the midpoint of the edges, and half the distance between them.",
    ],
    explanation=r"""
    Call the heaviest mouse that is not obese $\ell$ and the lightest obese mouse $r$. The best
    threshold is equally far from both, at $(\ell + r)/2$, and that distance, $(r - \ell)/2$, is
    the margin.
    """,
)
def max_margin_threshold(masses: np.ndarray, y: np.ndarray) -> tuple[float, float]:
    left, right = masses[y == -1].max(), masses[y == 1].min()
    return (left + right) / 2, (right - left) / 2
