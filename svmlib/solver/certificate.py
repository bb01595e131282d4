"""The evidence that an answer is optimal."""

from dataclasses import dataclass

import numpy as np

from svmlib.kernels.vectors import Array
from svmlib.solver.dual import Dual

TOLERANCE = 1e-3  # no answer with a larger KKT violation is ever returned


@dataclass(frozen=True, repr=False)
class Certificate:
    """How well an answer meets the optimality conditions, and how it was found.

    It prints round bounds, not the figures themselves, which differ from machine to machine.
    """

    kkt_violation: float  # the worst over all points, rounding error included, in units of f
    duality_gap: float  # primal − dual, as a share of the objective
    route: str  # where the finishing routine started
    digits: int  # of the arithmetic that finished

    def __repr__(self) -> str:
        return (
            f"Certified optimal\n"
            f"  KKT violation  below {_round_up(self.kkt_violation)}\n"
            f"  duality gap    below {_round_up(self.duality_gap)} of the objective\n"
            f"  route          {self.route}, finished in {self.digits} digits"
        )


def objective_and_gap(dual: Dual, beta: Array, f: Array, violation: float) -> tuple[float, float]:
    """The dual's value, and the share by which the primal's exceeds it."""
    at_C = abs(beta) == dual.C
    # ‖w‖² = Σβf, and f is the target wherever β is free. Using that keeps rounding errors out.
    w_squared = max(beta @ np.where(at_C, f, dual.target), 0)
    objective = dual.target @ beta - w_squared / 2

    def primal(stretch: float) -> float:
        slack = dual.side * (dual.target - stretch * f)
        return stretch**2 * w_squared / 2 + dual.C[slack > 0] @ slack[slack > 0]

    # Stretching f a little lifts the edge points over the edge, however large C is.
    gap = primal(1) - objective
    if gap > 1e-12 * objective:
        gap = min(gap, primal(1 + 2 * violation) - objective)
    if gap == np.inf:  # a hard tube cannot be stretched: price each miss by its weight
        gap = abs(beta) @ abs(dual.target - f)
    return float(objective), float(max(gap, 0) / objective) if objective > 0 else 0.0


def _round_up(value: float) -> str:
    return next(
        (bound for bound in ("0.000001", "0.001") if value < float(bound)), f"{2 * value:.1g}"
    )
