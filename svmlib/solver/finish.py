"""From a rough answer to a certified one, with more digits if it needs them."""

from contextlib import suppress
from dataclasses import dataclass
from decimal import Context, localcontext

import numpy as np

from svmlib.errors import PrecisionError
from svmlib.kernels.vectors import Array
from svmlib.solver.active_set import optimise
from svmlib.solver.certificate import TOLERANCE, Certificate, objective_and_gap
from svmlib.solver.decimals import Decimals, PreciseSum
from svmlib.solver.dual import Dual, balance, intercepts, violations
from svmlib.solver.floats import Floats, KernelSum
from svmlib.solver.gram import SMALL, is_builtin
from svmlib.solver.overlap import require_feasible

DIGITS = (50, 150)
AIM = 1e-5  # a violation above this is worth more digits, if the problem is small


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


def finish(dual: Dual, start: Array, route: str, is_precise: bool = False) -> Solution:
    """Solve the problem from this start, or say why not. A precise start came from Decimals."""
    with np.errstate(all="ignore"):  # overflow shows as a failed certificate
        best = _improve(dual, start, route, Floats(dual))
        aim = AIM if len(start) <= SMALL else TOLERANCE
        if not best.certificate.kkt_violation <= aim and np.isinf(dual.C).all():
            require_feasible(dual)
        beta = start if is_precise or not np.isfinite(best.beta).all() else best.beta
        with suppress(PrecisionError):
            for digits in DIGITS if is_builtin(dual.kernel) else ():
                if best.certificate.kkt_violation <= aim:
                    break
                with localcontext(Context(digits)):
                    attempt = _improve(dual, beta, route, Decimals(dual, digits))
                beta = start if is_precise else attempt.beta
                if not attempt.certificate.kkt_violation > best.certificate.kkt_violation:
                    best = attempt
    if not best.certificate.kkt_violation <= TOLERANCE:
        raise PrecisionError(
            "Rounding errors swamp this problem, so no answer can be trusted: "
            "lower C, scale the features, or use a smaller d or a larger γ."
        )
    return best


def _improve(dual: Dual, start: Array, route: str, numbers: Floats | Decimals) -> Solution:
    """Optimise a working set of points, check all of them, and repeat with the worst."""
    low, high, n = numbers.low, numbers.high, len(start)
    beta = np.minimum(np.maximum(numbers.convert(start), low), high)
    beta = balance(beta, low, high, numbers.eps)
    is_small = n <= max(numbers.batch, 24)
    rows = np.arange(n if is_small else 0)
    best, stalls = np.inf, 0
    for _ in range(100 + n // 5):
        if len(rows):
            K, target = numbers.subproblem(beta, rows)
            beta[rows] = optimise(K, target, low[rows], high[rows], beta[rows], numbers)
            beta = balance(beta, low, high, numbers.eps)
        f, error = numbers.values(beta)
        can_rise, can_fall = beta < high, beta > low
        lowest, highest = intercepts(dual.target - f, can_rise, can_fall)
        shift = (lowest + highest) / 2
        wrong = violations(dual.target - f - shift, can_rise, can_fall)
        free = can_rise & can_fall
        too_many = np.count_nonzero(free) > numbers.max_free
        enough = dual.unit * (TOLERANCE / 2 if too_many else 0 if is_small else 1e-9)
        if not (wrong - 4 * (error + error[wrong.argmax()])).max() > enough:
            break
        best, stalls = min(best, wrong.max()), 0 if wrong.max() < best else stalls + 1
        if stalls > (2 if is_small else 200):
            break
        rows = _working_set(
            dual.target - f - shift, can_rise, can_fall, numbers, wrong.max() / dual.unit
        )
    violation = float(max(np.nan_to_num((wrong + error).max(), nan=np.inf), 0)) / dual.unit
    f, beta = f + shift, beta.astype(float)
    function = numbers.function(float(shift))
    is_constant = bool(f.max() - f.min() <= 16 * (error.max() + 2e-16 * dual.unit))
    if is_constant:
        f = np.full(n, f[error.argmin()])
        function = KernelSum(dual.kernel, dual.X[:0], beta[:0], float(f[0]))
    objective, gap = objective_and_gap(dual, beta, f, violation)
    certificate = Certificate(violation, gap, route, numbers.digits)
    leeway = 0.0 if free.any() else float(max(highest - lowest, 0)) / 2
    return Solution(beta, function, f, leeway, is_constant, objective, certificate)


def _working_set(
    shortfall: Array, can_rise: Array, can_fall: Array, numbers: Floats | Decimals, violation: float
) -> Array:
    """The points that most want to rise, those that most want to fall, and the free ones."""
    free = can_rise & can_fall
    if len(free) <= max(numbers.batch, 24):
        return np.arange(len(free))
    # Far from the answer, many free weights mean many slow steps: take only the worst of them.
    limit = numbers.max_free if violation < 0.01 else max(numbers.max_free // 3, 100)
    chosen = free.copy() if np.count_nonzero(free) <= limit else np.zeros_like(free)
    size = numbers.batch // 2 if chosen.any() or not free.any() else max(numbers.batch // 2, 20)
    for urge, movable in ((shortfall, can_rise), (-shortfall, can_fall)):
        candidates = np.flatnonzero(movable & ~chosen)
        chosen[candidates[np.argsort(-urge[candidates])[:size]]] = True
    return np.flatnonzero(chosen)
