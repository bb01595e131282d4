"""The evidence that an answer is optimal."""

from dataclasses import dataclass

import numpy as np

from svmlib.kernels.vectors import Array
from svmlib.solver.decimals import Decimals
from svmlib.solver.dual import Dual, intercepts
from svmlib.solver.floats import Floats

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


class Check:
    """The KKT conditions of some weights, tested on every training point."""

    def __init__(self, numbers: Floats | Decimals, beta: Array) -> None:
        f, self.error = numbers.values(beta)
        target, self.unit = numbers.dual.target, numbers.dual.unit
        self.can_rise, self.can_fall = beta < numbers.high, beta > numbers.low
        self.free = self.can_rise & self.can_fall
        lowest, highest = intercepts(target - f, self.can_rise, self.can_fall)
        self.shift = float(lowest + highest) / 2
        self.leeway = 0.0 if self.free.any() else float(max(highest - lowest, 0)) / 2
        self.f = f + self.shift
        self.shortfall = target - self.f
        self.misses = np.maximum(  # negative where a point is safely on its side
            np.where(self.can_rise, self.shortfall, -np.inf),
            np.where(self.can_fall, -self.shortfall, -np.inf),
        )

    @property
    def violation(self) -> float:
        """The worst miss, with its rounding error."""
        worst = float((self.misses + self.error).max()) / self.unit
        return np.inf if np.isnan(worst) else max(worst, 0.0)

    def is_final(self, max_free: int) -> bool:
        """Whether more work is pointless. With many free weights it is slow, so less will do."""
        enough = 1e-9 * self.unit
        if np.count_nonzero(self.free) > max_free:
            enough = max(enough, TOLERANCE / 5 * min(self.unit, np.ptp(self.f) / 2))
        noise = 4 * (self.error + self.error[self.misses.argmax()])
        return not (self.misses - noise).max() > enough


def objective_and_gap(dual: Dual, beta: Array, f: Array) -> tuple[float, float]:
    """The optimal value, and the gap between the primal and the dual as a share of it.

    Only points at C are charged for slack. Any that the others have is a KKT violation.
    """
    at_C, miss = abs(beta) == dual.C, beta * (f - dual.target)
    # ‖w‖² = Σβf, and f is the target wherever β is free. Using that keeps rounding errors out.
    objective = float(dual.target @ beta - miss[at_C].sum()) / 2
    gap = float(np.where(at_C, np.maximum(miss, 0), abs(miss)).sum())
    return objective, gap / objective if objective > 0 else 0.0


def _round_up(value: float) -> str:
    return next(
        (bound for bound in ("0.000001", "0.001") if value < float(bound)), f"{2 * value:.1g}"
    )
