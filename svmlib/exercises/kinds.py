"""The three kinds of exercise. `docs/exercises.md` shows how to write each."""

import inspect
import warnings
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from copy import deepcopy
from dataclasses import dataclass, field, replace
from typing import Any, Self

import numpy as np

from svmlib.exercises.compare import Comparison, numbers
from svmlib.exercises.display import Status, Verdict, quoted
from svmlib.exercises.source import has_blank, is_unfinished, standalone
from svmlib.exercises.trial import Call, Crash, Trial

_BLANK = Verdict(Status.NOT_ATTEMPTED, "Replace each `...` with your answer and run the cell.")


@dataclass(kw_only=True)
class Exercise:
    """`mistakes` maps each known wrong answer to what the student who gives it is told."""

    hints: Sequence[str]
    explanation: str
    mistakes: Mapping[Any, str]

    def check(self, answer: Any) -> Verdict:
        return _BLANK if has_blank(answer) else self._judge(answer)

    def worked_solution(self) -> str:
        return inspect.cleandoc(self.explanation)

    def _judge(self, answer: Any) -> Verdict:
        raise NotImplementedError

    def _diagnose(self, matches: Callable[[Any], bool], otherwise: Verdict) -> Verdict:
        for mistake, message in self.mistakes.items():
            if matches(mistake):
                return Verdict(Status.KNOWN_MISTAKE, message, otherwise.evidence)
        return otherwise


@dataclass(kw_only=True)
class Choice(Exercise):
    """One of a few options, which the lesson spells out. Case, spaces and brackets are ignored."""

    options: Sequence[Any]
    answer: Any

    def worked_solution(self) -> str:
        return f"{super().worked_solution()}\n\n```python\nanswer = {self.answer!r}\n```"

    def _judge(self, answer: Any) -> Verdict:
        chosen = _spelling(answer)
        if chosen == _spelling(self.answer):
            return Verdict(Status.RIGHT, "That is the one.")
        if chosen not in map(_spelling, self.options):
            return Verdict(Status.WRONG, f"Give one of {', '.join(map(repr, self.options))}.")
        wrong = Verdict(Status.WRONG, "Think it through once more, or ask for a hint.")
        return self._diagnose(lambda mistake: chosen == _spelling(mistake), wrong)


def _spelling(option: Any) -> str:
    text = option if isinstance(option, str) else quoted(option)
    return "".join(text.casefold().split()).lstrip("([").rstrip("]).").strip("'")


@dataclass(kw_only=True)
class Computed(Exercise):
    """An exercise that decorates its solution, and so takes that function's name."""

    rtol: float
    atol: float
    up_to: Callable[[Any], Any] | None = None
    judge: Callable[..., str | None] | None = None
    solution: Callable[..., Any] = field(init=False, repr=False)

    def __call__(self, solution: Callable[..., Any]) -> Self:
        self.solution = solution
        return self

    @property
    def comparison(self) -> Comparison:
        return Comparison(self.rtol, self.atol, self.up_to)

    def worked_solution(self) -> str:
        return f"{super().worked_solution()}\n\n```python\n{standalone(self.solution)}\n```"


@dataclass(kw_only=True)
class Number(Computed):
    """One number or several. `form` says in words what to give; the solution takes no arguments.

    Where many answers are right, `judge(answer)` returns None for those and a sentence for others.
    """

    form: str = "one number"
    rtol: float = 5e-3
    atol: float = 1e-6

    def _judge(self, answer: Any) -> Verdict:
        try:
            complaint = self._complaint(answer)
        except Exception:  # not numbers, or not in a shape that the judge can use
            complaint = f"Give {self.form}."
        if complaint is None:
            return Verdict(Status.RIGHT, "Your answer checks out.")
        wrong = Verdict(Status.WRONG, complaint)
        return self._diagnose(lambda mistake: self.comparison.same(answer, mistake), wrong)

    def _complaint(self, answer: Any) -> str | None:
        given = numbers(answer)
        if not np.isfinite(given).all():
            return "Your answer holds NaN or infinity: look for a division by zero."
        if self.judge:
            return self.judge(deepcopy(answer))
        expected = self.solution()
        if self.comparison.same(answer, expected):
            return None
        if not self.up_to and len(given) != len(numbers(expected)):
            return f"Give {self.form}."
        if replace(self.comparison, rtol=4 * self.rtol).same(answer, expected):
            return "That is close. If you rounded along the way, keep more digits."
        return f"Go over your working, or ask for a hint. The answer is {self.form}."


@dataclass(kw_only=True)
class Function(Computed):
    """A function, tried on each tuple of arguments that `inputs(random)` yields.

    It must agree with the solution, unless `judge(function, *case)` is given: that calls it as it
    likes, and returns None when satisfied and a sentence when not.
    """

    inputs: Callable[[np.random.Generator], Iterable[tuple[Any, ...]]]
    rtol: float = 1e-3
    atol: float = 1e-4

    def cases(self) -> list[tuple[Any, ...]]:
        return list(self.inputs(np.random.default_rng(0)))

    def _judge(self, answer: Any) -> Verdict:
        if not callable(answer):
            return Verdict(Status.WRONG, "Give the function itself: its name, with no `()` after.")
        trial = Trial(answer, self.solution)
        cases = self.cases()
        failure = None
        try:
            # Every case runs, because a known mistake has to match on all of them.
            for case in cases:
                fault = self._fault(trial, case)
                failure = fault if failure is None else failure
        except Crash as crash:
            return _BLANK if is_unfinished(answer) else Verdict(Status.WRONG, *crash.args)
        if failure is None:
            return Verdict(Status.RIGHT, f"Your function passed all {len(cases)} trials.")
        if is_unfinished(answer) or any(has_blank(call.result) for call in trial.calls):
            return _BLANK
        return self._diagnose(lambda mistake: self._reproduces(mistake, trial.calls), failure)

    def _fault(self, trial: Trial, case: tuple[Any, ...]) -> Verdict | None:
        if self.judge:
            return _ask(self.judge, trial, case)
        result, expected = trial(*case), Trial(self.solution, self.solution)(*case)
        if self.comparison.same(result, expected):
            return None
        message = _unusable(result) or "Here is an input on which your function goes wrong."
        outputs = f"returned  {quoted(result)}\nexpected  {quoted(expected)}"
        return Verdict(Status.WRONG, message, f"{trial.inputs(case)}\n\n{outputs}")

    def _reproduces(self, mistake: Callable[..., Any], calls: list[Call]) -> bool:
        mistaken = Trial(mistake, self.solution)
        with warnings.catch_warnings(action="ignore"), suppress(Crash):
            return all(self.comparison.same(c.result, mistaken(*c.arguments)) for c in calls)
        return False


def _ask(judge: Callable[..., str | None], trial: Trial, case: tuple[Any, ...]) -> Verdict | None:
    earlier = len(trial.calls)
    try:
        with np.errstate(all="ignore"):
            complaint = judge(trial, *deepcopy(case))
    except Crash:
        raise
    except Exception:  # the judge was handed something that it cannot compute with
        complaint = "What your function returns does not have the form that was asked for."
    calls = trial.calls[earlier:]
    # NaN fails every comparison, so it would slip past a judge that looks for a large error.
    complaint = next(filter(None, (_unusable(call.result) for call in calls)), complaint)
    if complaint is None:
        return None
    shown = (f"{trial.inputs(c.arguments)}\nreturned  {quoted(c.result)}" for c in calls[:2])
    return Verdict(Status.WRONG, complaint, "\n\n".join(shown))


def _unusable(result: Any) -> str | None:
    if result is None:
        return "Your function returned `None`: is a `return` missing, or did a solver give up?"
    parts = result if isinstance(result, tuple | list) else [result]
    if any(type(part).__module__.startswith("cvxpy") for part in parts):
        return "Your function returned a cvxpy unknown. After solving, its numbers are in `.value`."
    with suppress(Exception):  # results need not be numbers
        if not np.isfinite(numbers(result)).all():
            return "Your function returned NaN or infinity."
    return None
