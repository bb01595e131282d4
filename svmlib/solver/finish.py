"""From a rough answer to a certified one, with more digits if it needs them."""

from contextlib import suppress
from dataclasses import dataclass
from decimal import Context, localcontext
from functools import cached_property
from itertools import count

import numpy as np

from svmlib.errors import PrecisionError
from svmlib.kernels.vectors import Array
from svmlib.solver.active_set import optimise
from svmlib.solver.certificate import TOLERANCE, Certificate, Check, objective_and_gap
from svmlib.solver.decimals import Decimals, PreciseSum
from svmlib.solver.dual import Dual, balance
from svmlib.solver.floats import Floats
from svmlib.solver.gram import SMALL
from svmlib.solver.norm import w_norm
from svmlib.solver.overlap import require_feasible
from svmlib.solver.sums import EPS, KernelSum, is_builtin

DIGITS = (50, 150)
AIM = 1e-5  # up to 1,000 rows, a violation above this is worth more digits
MAX_FREE = 2000  # weights solved for at once


@dataclass
class Solution:
    """The weights β, the function f that they define, and f on the training points."""

    beta: Array
    function: KernelSum | PreciseSum
    values: Array
    b_leeway: float  # b can move this far either way and stay optimal
    is_constant: bool
    objective: float
    certificate: Certificate

    @property
    def violation(self) -> float:
        return self.certificate.kkt_violation

    @cached_property
    def w_norm(self) -> float:
        return w_norm(self.function)


def finish(dual: Dual, start: Array, route: str, is_precise: bool = False) -> Solution:
    """Solve the problem from this start, or say why not. A precise start came from Decimals."""
    aim, is_hard = AIM if len(start) <= 1000 else TOLERANCE, np.isinf(dual.C[0])
    if is_hard and len(start) > SMALL:
        require_feasible(dual)
    best = last = _solve(Floats(dual), start, route)
    if is_hard and len(start) <= SMALL and best.violation > aim:
        require_feasible(dual)
    with suppress(PrecisionError):  # out of budget: the best so far may still do
        for digits in DIGITS if is_builtin(dual.kernel) else ():
            if best.violation <= aim:
                break
            if not is_precise and last.violation < np.inf:
                start = last.beta
            with localcontext(Context(digits)):
                last = _solve(Decimals(dual, digits), start, route)
            best = min(best, last, key=lambda solution: solution.violation)
    if best.violation > TOLERANCE:
        raise PrecisionError(
            "Rounding errors swamp this problem, so no answer can be trusted: "
            "lower C, scale the features, or use a smaller d or a larger γ."
        )
    return best


def _solve(numbers: Floats | Decimals, start: Array, route: str) -> Solution:
    """Optimise a working set of points, check all of them, and repeat with the worst."""
    low, high, n = numbers.low, numbers.high, len(start)
    beta = balance(np.clip(numbers.convert(start), low, high), low, high, numbers.eps)
    all_at_once = n <= 2 * numbers.batch
    rows = np.arange(n if all_at_once else 0)  # a large problem is checked before it is touched
    for turn in count():
        before = beta.copy()
        if len(rows):
            K, target = numbers.subproblem(beta, rows)
            beta[rows] = optimise(K, target, low[rows], high[rows], beta[rows], numbers)
            beta = balance(beta, low, high, numbers.eps)
        check = Check(numbers, beta)
        is_stuck = (all_at_once and turn == 2) or (len(rows) and (beta == before).all())
        if check.is_final(numbers.max_free) or is_stuck:
            break
        rows = rows if all_at_once else _working_set(check, numbers, turn)
    return _conclude(numbers, beta.astype(float), check, route)


def _working_set(check: Check, numbers: Floats | Decimals, turn: int) -> Array:
    """The free points, those that most want to rise, and those that most want to fall."""
    chosen, size = check.free.copy(), numbers.batch // 2
    # Many free weights are slow to solve for at once. Small sets often thin them out, so try that
    # first, with less patience each turn.
    if np.count_nonzero(chosen) > min(numbers.max_free * (1 + turn / 20), MAX_FREE):
        chosen[:], size = False, max(size // 2, 20)
    for urge, movable in ((check.shortfall, check.can_rise), (-check.shortfall, check.can_fall)):
        candidates = np.flatnonzero(movable & ~chosen)
        chosen[candidates[np.argsort(-urge[candidates])[:size]]] = True
    return np.flatnonzero(chosen)


def _conclude(numbers: Floats | Decimals, beta: Array, check: Check, route: str) -> Solution:
    dual, f, function = numbers.dual, check.f, numbers.function(check.shift)
    noise = 16 * (check.error.max() + EPS * dual.unit)
    is_constant = bool(f.max() - f.min() <= min(noise, TOLERANCE * dual.unit))
    if is_constant:  # what is left of w is rounding error, which a plot would contour
        f = np.full(len(f), f[check.error.argmin()])
        function = KernelSum(dual.kernel, dual.X[:0], beta[:0], float(f[0]))
    objective, gap = objective_and_gap(dual, beta, f)
    certificate = Certificate(check.violation, gap, route, numbers.digits)
    return Solution(beta, function, f, check.leeway, is_constant, objective, certificate)
