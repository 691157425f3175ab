"""Which failed checks may only have failed because a function that they build on is broken."""

from collections.abc import Iterable, Iterator, Mapping

from grader.grading.trial import Trial

Uses = Mapping[str, frozenset[str]]  # For each check, the functions and classes that it calls itself.


def reachable(names: Iterable[str], edges: Mapping[str, Iterable[str]]) -> set[str]:
    found, pending = set(), list(names)
    while pending:
        if (name := pending.pop()) not in found:
            found.add(name)
            pending += edges.get(name, ())
    return found


def own_checks(function: str, uses: Uses) -> list[str]:
    return [id for id, names in uses.items() if names == {function}]


def blocked_checks(
    trials: Mapping[str, Trial], uses: Uses, prerequisites: Mapping[str, list[str]]
) -> Iterator[tuple[list[str], list[str]]]:
    """Yield broken prerequisites with the failed checks that depend on them, the most basic first.

    `trials` is read anew for each group, so a function that a rerun has cleared is not blamed further on. A check that
    calls a prerequisite itself is that function's own, and is never listed under it.
    """
    groups: dict[frozenset[str], list[str]] = {}
    for id, trial in trials.items():
        if not trial.earned and (needed := reachable(uses[id], prerequisites) - uses[id]):
            groups.setdefault(frozenset(needed), []).append(id)
    for needed_by_group in sorted(groups, key=len):
        broken = [
            name
            for name in sorted(needed_by_group)
            if any(id in trials and not trials[id].earned for id in own_checks(name, uses))
        ]
        if broken:
            yield broken, groups[needed_by_group]
