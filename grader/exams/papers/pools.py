"""An exam's sections, each with the questions that it can draw."""

from typing import NamedTuple

from grader.course.assignment import Assignment
from grader.course.settings import Section
from grader.errors import UserError
from grader.questions.bank import Bank
from grader.questions.generator import KINDS, Generator


class Pool(NamedTuple):
    section: Section
    generators: list[Generator]


def pools_of(bank: Bank, exam: Assignment) -> list[Pool]:
    pools: list[Pool] = []
    dropped = {bank[id].id for id in exam.settings.drop if id in bank.ids}
    for section in exam.settings.sections:
        place = f"{exam.settings_path}, section “{section.title}”"
        try:
            kinds = set(section.without) & set(KINDS.values())
            unwanted = dropped.union(*(bank.named(name) for name in section.without if name not in kinds))
            ids = sorted({id for name in section.sources for id in bank.named(name)} - unwanted)
        except UserError as error:
            raise UserError(f"{place}: {error}") from None
        found = [bank[id] for id in ids if bank[id].points == section.points]
        found = [generator for generator in found if not (kinds and kinds & generator.kinds)]
        taken = sum(min(pool.section.draw, len(set(pool.generators) & set(found))) for pool in pools)
        if len(found) - taken < section.draw:
            worth = ", ".join(f"{points:g}" for points in sorted({bank[id].points for id in ids}))
            earlier = f", of which earlier sections can take {taken}" * bool(taken)
            raise UserError(
                f"{place}: it draws {section.draw}, but its pool has {len(found)} of {section.points:g} points"
                f"{earlier}. "
                + (f"The questions there are worth {worth}." if ids else "`without` and `drop` leave none.")
            )
        pools.append(Pool(section, found))
    return pools


def generators_in(pools: list[Pool]) -> list[Generator]:
    return list(dict.fromkeys(generator for pool in pools for generator in pool.generators))
