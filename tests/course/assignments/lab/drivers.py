from collections.abc import Callable
from typing import Any


def argument_after_call(code: Any, function: Callable[..., Any], argument: Any) -> Any:
    function(argument)
    return argument
