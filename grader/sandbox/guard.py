"""Noticing calls that a "from scratch" rule forbids.

Each forbidden function or class is wrapped where it lives, so an alias is caught and an unused import is not. Only a
call straight from the student's code counts: a library is free to use its own routines.
"""

import builtins
import contextlib
import functools
import importlib
import inspect
import sys
from collections.abc import Callable
from types import FrameType, FunctionType, ModuleType
from typing import Any

from grader.sandbox import host
from grader.sandbox.failure import own_frames
from grader.sandbox.protocol import ForbiddenCall


class Guard:
    def __init__(self, rules: list[str]) -> None:
        self._rules = rules
        self._roots = {rule.partition(".")[0] for rule in rules}
        self._wrapped: set[tuple[str, int, str]] = set()
        self._modules_seen = 0
        self._importing = False
        self._folder = ""
        self._report: Callable[[ForbiddenCall], None] | None = None
        self._reported: set[str] = set()
        if rules:
            self._wrap_what_is_loaded()
            builtins.__import__ = self._then_wrap(builtins.__import__)
            importlib.import_module = self._then_wrap(importlib.import_module)

    def watch(self, folder: str, report: Callable[[ForbiddenCall], None] | None) -> None:
        """From now on, report the first call under each rule."""
        self._folder, self._report = folder, report
        self._reported.clear()

    def notice(self, rule: str, caller: FrameType) -> None:
        if self._report is None or rule in self._reported:
            return
        own = own_frames([(caller, caller.f_lineno)], self._folder)
        # The host is the caller when the student wrote `sigmoid = torch.sigmoid`.
        if own or caller.f_globals is vars(host):
            self._reported.add(rule)
            self._report(ForbiddenCall(rule, own[0] if own else None))

    def _then_wrap(self, importer: Callable[..., ModuleType]) -> Any:
        def importing(name: str, *args: Any, **kwargs: Any) -> ModuleType:
            if self._importing or name.partition(".")[0] not in self._roots:
                return importer(name, *args, **kwargs)
            self._importing = True  # A package is wrapped only once it has finished setting itself up.
            try:
                return importer(name, *args, **kwargs)
            finally:
                self._wrap_what_is_loaded()
                self._importing = False

        return importing

    def _wrap_what_is_loaded(self) -> None:
        if len(sys.modules) == self._modules_seen:
            return
        for rule in self._rules:
            if rule in sys.modules:
                self._wrap_package(rule)
            else:
                path, _, name = rule.rpartition(".")
                owner = sys.modules.get(path) or _loaded_attribute(path)
                if callable(inspect.getattr_static(owner, name, None)):
                    self._wrap(rule, owner, name)
        self._modules_seen = len(sys.modules)

    def _wrap_package(self, rule: str) -> None:
        root = rule.partition(".")[0]
        for path, module in list(sys.modules.items()):
            if (path == rule or path.startswith(rule + ".")) and "._" not in path[len(rule) :]:
                for name, value in list(getattr(module, "__dict__", {}).items()):
                    if name.startswith("_") or not callable(value):
                        continue
                    # A module also holds what it imported from elsewhere, which the rule does not cover.
                    home = str(getattr(value, "__module__", None) or root)
                    shared = rule != root and isinstance(value, type) and not home.startswith(rule)
                    if home.partition(".")[0] == root and not shared:
                        self._wrap(rule, module, name)

    def _wrap(self, rule: str, owner: Any, name: str) -> None:
        if (rule, id(owner), name) in self._wrapped:
            return
        self._wrapped.add((rule, id(owner), name))
        value = inspect.getattr_static(owner, name)
        if not isinstance(value, type):
            wrapper = self._wrapper(rule, value) if isinstance(value, FunctionType) else _Watched(self, rule, value)
            with contextlib.suppress(TypeError, AttributeError):  # A class written in C cannot be changed.
                setattr(owner, name, wrapper)
        elif not issubclass(value, BaseException):
            # The class stays itself, so that subclassing and isinstance work.
            for method in {"__init__", "__call__", *(key for key in vars(value) if not key.startswith("_"))}:
                if isinstance(inspect.getattr_static(value, method, None), FunctionType):
                    self._wrap(rule, value, method)

    def _wrapper(self, rule: str, function: Callable[..., Any]) -> Callable[..., Any]:
        @functools.wraps(function)
        def watched(*args: Any, **kwargs: Any) -> Any:
            self.notice(rule, _caller())
            return function(*args, **kwargs)

        return watched


class _Watched:
    """Stands in for a callable that has attributes of its own, such as a ufunc."""

    def __init__(self, guard: Guard, rule: str, function: Any) -> None:
        self._guard, self._rule, self.__wrapped__ = guard, rule, function

    def __call__(self, /, *args: Any, **kwargs: Any) -> Any:
        self._guard.notice(self._rule, _caller())
        return self.__wrapped__(*args, **kwargs)

    def __get__(self, instance: Any, owner: Any = None) -> Any:
        bind = getattr(type(self.__wrapped__), "__get__", None)
        return _Watched(self._guard, self._rule, bind(self.__wrapped__, instance, owner)) if bind else self

    def __getattr__(self, name: str) -> Any:
        return getattr(object.__getattribute__(self, "__wrapped__"), name)


def _caller() -> FrameType:
    frame = sys._getframe(1)
    while frame.f_back and frame.f_globals is globals():  # Two rules can cover one function.
        frame = frame.f_back
    return frame


def _loaded_attribute(path: str) -> Any:
    module, _, name = path.rpartition(".")
    return inspect.getattr_static(sys.modules.get(module), name, None)
