import re

import yaml
from support import REPOSITORY

from grader.course.course import Course
from grader.course.deadlines import Deadlines, LatePolicy


def test_the_schedules_calendar_loads_and_covers_the_course_in_order():
    text = (REPOSITORY / "docs/schedule.md").read_text(encoding="utf-8")
    settings = yaml.load(re.search(r"```yaml\n(.*?)```", text, re.S)[1], yaml.BaseLoader)
    course = Course.find(REPOSITORY)
    slugs = [slug for slug in course.slugs if not course.assignment(slug).is_exam]
    due = Deadlines.of(settings["timezone"], settings["due"], LatePolicy(), course.slugs).due
    assert list(due) == [*slugs, "written-sequences"]
    assert all(f"`{slug}`" in text for slug in course.slugs)
    assert re.findall(r"`(\d\d-\w+)`", text)[: len(slugs)] == slugs
