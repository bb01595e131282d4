"""The ν problem, solved as the C problem that has the same answer.

The ν problem's weights, divided by ρ, solve the C problem with C = 1/(nρ). So we look for the C
at which Σα = ν·n·C. The share Σα/(nC) falls as C grows, and Σα is piecewise linear in C.
"""

import math
from dataclasses import replace

import numpy as np
from scipy.optimize import brentq

from svmlib.errors import PrecisionError, SvmError
from svmlib.kernels.vectors import Array
from svmlib.solver.dual import Dual, intercepts
from svmlib.solver.finish import Solution, finish
from svmlib.solver.overlap import least_slack
from svmlib.solver.starts import Memory


def largest_nu(y: Array) -> float:
    """Each class carries half of the weight, and no point more than 1/n."""
    return 2 * int(min(np.sum(y > 0), np.sum(y < 0))) / len(y)


def guess(dual: Dual, beta: Array) -> Memory:
    """Turn rough weights between 0 and 1 into a rough answer to the C problem."""
    rho = _edge(dual, beta, dual.gram.times(beta)) if beta.any() else 0
    scale = dual.gram.length.max() ** 2 or 1
    C, beta = (1 / rho, beta * (1 / rho)) if rho > 1e-7 * scale else (1 / scale, 0 * beta)
    return Memory(beta, dual.X[beta != 0], np.full(len(beta), C), False)


def search(dual: Dual, nu: float, memory: Memory, route: str) -> tuple[Dual, Solution]:
    """The C problem that is equivalent to this ν, and its solution."""
    n, tried = len(dual.side), {}

    def share(C: float) -> float:
        nonlocal memory
        if C not in tried:
            problem = replace(dual, C=np.full(n, C))
            solution = finish(problem, memory.recall(problem), route, memory.is_precise)
            memory, tried[C] = Memory.of(problem, solution), (problem, solution)
        return abs(tried[C][1].beta).sum() / (n * C)

    def surplus(C: float) -> float:
        if abs(share(C) - nu) > 1e-9 * nu:
            return (share(C) - nu) * C
        # At the largest ν every small C has the right share, but f must also reach the edges.
        return nu * C if np.ptp(tried[C][1].values) < 1 else 0.0

    C = previous = float(memory.C[0])
    direction, stride = np.sign(surplus(C)), 0.0
    for attempt in range(60):
        if not direction or np.sign(surplus(C)) != direction:
            break
        if attempt == 3 and direction > 0:
            _require_margin(dual, nu)
        stride = min(max(3 * stride, 2 * abs(math.log(share(C) / nu)), 0.01), 9)
        previous, C = C, C * math.exp(direction * stride)
    else:
        raise PrecisionError("At this ν the street is too narrow to compute: use a larger ν.")
    if surplus(C):
        C = brentq(surplus, previous, C, xtol=1e-300, rtol=1e-9)
    problem, solution = tried[C]
    # With no free weight in a class, a range of ρ is optimal. Take its middle, as libsvm does.
    rho = _edge(problem, solution.beta, solution.values)
    if rho > 0 and abs(rho - 1) > 1e-6 and not surplus(C / rho):
        return tried[C / rho]
    return problem, solution


def _edge(dual: Dual, beta: Array, f: Array) -> float:
    """Half the difference between the values of f on the two edges of the street."""
    low, high = dual.bounds
    can_rise, can_fall = beta < high - 1e-6 * dual.C, beta > low + 1e-6 * dual.C
    edges = []
    for own in (dual.side > 0, dual.side < 0):
        ends = np.array(intercepts(-f, own & can_rise, own & can_fall))
        edges.append(-ends[np.isfinite(ends)].mean())
    return float(edges[0] - edges[1]) / 2


def _require_margin(dual: Dual, nu: float) -> None:
    floor = least_slack(dual) / len(dual.side)
    if nu > floor + 1e-9:
        return
    if floor >= largest_nu(dual.side) - 1e-9:
        raise SvmError(
            "With this kernel the classes overlap so much that the margin collapses (w = 0) "
            "at every ν: use another kernel."
        )
    raise SvmError(
        f"At ν = {nu:.3g} the margin collapses (w = 0 and ρ = 0), because the classes overlap: "
        f"use ν above {math.ceil(1000 * floor - 1e-6) / 1000:g}."
    )
