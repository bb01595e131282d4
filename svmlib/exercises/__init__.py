"""Check an answer, ask for a hint, or read a worked solution."""

from collections import Counter
from typing import Any

from svmlib.exercises.catalogue import find, names
from svmlib.exercises.display import Page, Verdict

__all__ = ["check", "hint", "names", "solution"]

_hints_asked: Counter[str] = Counter()


def check(name: str, answer: Any) -> Verdict:
    """Judge an answer. The verdict displays itself, and is true only when the answer is right."""
    return find(name).check(answer)


def hint(name: str) -> Page:
    """The hints so far: each call reveals one more."""
    hints = find(name).hints
    _hints_asked[name] += 1
    shown = hints[: _hints_asked[name]]
    lines = [f"**Hint {i} of {len(hints)}.** {text}" for i, text in enumerate(shown, start=1)]
    if len(shown) < len(hints):
        return Page(*lines, "Run this again for the next hint.")
    return Page(*lines, f'For the worked solution, run `exercises.solution("{name}")`.')


def solution(name: str) -> Page:
    """The worked solution."""
    return Page("**Solution.**", find(name).worked_solution())
