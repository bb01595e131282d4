"""Run a student's function without letting it spoil anything, and keep a record."""

import inspect
import traceback
from collections.abc import Callable, Iterator
from copy import deepcopy
from itertools import islice
from typing import Any, NamedTuple

from svmlib.exercises.display import quoted

_MOST_YIELDED = 100_000


class Call(NamedTuple):
    arguments: tuple[Any, ...]
    result: Any


class Crash(Exception):
    """The function raised. The arguments are a message and its evidence."""


class Trial:
    """Calls `function` on copies of the arguments. `model` lends its parameters' names."""

    def __init__(self, function: Callable[..., Any], model: Callable[..., Any]) -> None:
        self.function = function
        self.parameters = list(inspect.signature(model).parameters)
        self.calls: list[Call] = []

    def __call__(self, *arguments: Any) -> Any:
        try:
            result = self.function(*deepcopy(arguments))
            if isinstance(result, Iterator):
                result = list(islice(result, _MOST_YIELDED))
            self.calls.append(Call(deepcopy(arguments), deepcopy(result)))
        except (Exception, SystemExit) as error:
            message, place = self._locate(error)
            said = traceback.format_exception_only(error)[-1].strip()[:400]
            raise Crash(message, f"{place}{said}\n\n{self.inputs(arguments)}") from None
        return result

    def inputs(self, arguments: tuple[Any, ...]) -> str:
        named = zip(self.parameters, arguments, strict=False)
        return "\n".join(f"{name} = {quoted(value)}" for name, value in named)

    def _locate(self, error: BaseException) -> tuple[str, str]:
        frames = traceback.extract_tb(error.__traceback__)[1:]
        if not frames:
            call = ", ".join(self.parameters)
            return f"Your function must take `({call})` and return plain values.", ""
        theirs = [frame for frame in frames if frame.filename == frames[0].filename][-1]
        place = f"line {theirs.lineno}, in {theirs.name}:  {theirs.line or ''}\n"
        return "Your function stopped with an error.", place
