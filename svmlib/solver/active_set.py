"""The finishing routine: an active-set method that runs on floats and on Decimals alike.

If we knew which weights end at 0 and which at C, the others would follow from linear equations:
their points lie exactly on an edge. So guess, solve, and mend the guess until nothing is wrong.
"""

from typing import Any, Protocol

import numpy as np

from svmlib.kernels.vectors import Array


class Equations(Protocol):
    """A kind of number: its rounding error, and a solver for positive semi-definite systems."""

    eps: float

    def solve(self, H: Array, scale: Array, rhs: Array) -> Array:
        """Solve (H + ridge) x = rhs, with a ridge as small as the rounding of `scale`."""


def optimise(
    K: Array, target: Array, low: Array, high: Array, beta: Array, numbers: Equations
) -> Array:
    """Improve β, keeping its sum, until only rounding errors break the KKT conditions."""
    beta = beta.copy()
    length = np.sqrt(abs(K.diagonal().astype(float)))
    target_size = abs(target.astype(float))
    solved = False
    for _ in range(100 + 2 * len(beta)):
        can_rise, can_fall = beta < high, beta > low
        free = can_rise & can_fall
        inside = free.nonzero()[0]
        residual = target - K @ beta
        anchor = inside[length[inside].argmin()] if len(inside) else 0
        shortfall = (residual - residual[anchor]).astype(float, copy=False)
        mass = length @ abs(beta.astype(float, copy=False))
        noise = 2 * numbers.eps * (length * mass + target_size)
        rising = np.where(can_rise, shortfall - noise, -np.inf)
        falling = np.where(can_fall, shortfall + noise, np.inf)
        if not rising.max() > falling.min():
            break
        if not len(inside):
            free[[rising.argmax(), falling.argmin()]] = True
        elif solved:  # the free weights are at their best, so release those that want to move
            urge = np.where(free, 0, np.maximum(rising, -falling))
            keenest = (-urge).argsort()[: 2 + len(inside) // 4]
            free[keenest[urge[keenest] > 0]] = True
        _climb(K, residual, low, high, beta, free.nonzero()[0], length, numbers)
        solved = True
    return _tidy(beta, low, high, length, noise.max())


def _climb(
    K: Array,
    residual: Array,
    low: Array,
    high: Array,
    beta: Array,
    free: Array,
    length: Array,
    numbers: Equations,
) -> None:
    """Move the free weights to their best values. One that meets a bound stays there."""
    free = free[length[free].argsort()]
    residual, K = residual[free], K.take(free, 0).take(free, 1)
    while len(free) > 1:
        step = _newton_step(K, residual, numbers)
        now = beta[free]
        wall = np.where(step > 0, high[free], low[free])
        reach = np.divide(wall - now, step, out=np.full_like(step, 2), where=step != 0)
        share = reach.min()
        if not share < 1:
            beta[free] = np.minimum(np.maximum(now + step, low[free]), high[free])
            return
        going = reach > share
        beta[free] = np.where(going, now + share * step, wall)
        residual = residual - share * (K @ step)
        keep = going.nonzero()[0]
        free, residual, K = free[keep], residual[keep], K.take(keep, 0).take(keep, 1)


def _newton_step(K: Array, residual: Array, numbers: Equations) -> Array:
    """The change in β that levels the residuals. The first weight pays for the rest, to keep Σβ.

    Where K is singular, the ridge makes the step very long, so that it runs into a bound.
    """
    shifted = K[1:] - K[0]
    H = shifted[:, 1:] - shifted[:, :1]
    step = np.empty_like(residual)
    step[1:] = numbers.solve(H, K.diagonal()[1:] + K[0, 0], residual[1:] - residual[0])
    step[0] = -step[1:].sum()
    return step


def _tidy(beta: Array, low: Array, high: Array, length: Array, noise: Any) -> Array:
    """Put a weight exactly on its bound if only rounding keeps it off."""
    wall = np.where(beta - low < high - beta, low, high)
    gap = abs(beta - wall).astype(float, copy=False)
    negligible = (gap < 1e-11 * float(abs(beta).max())) & (
        gap * length * length.max() <= 10 * noise
    )
    return np.where(negligible, wall, beta)
