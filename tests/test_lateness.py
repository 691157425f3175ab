"""Deadlines, penalties and slip days."""

from datetime import datetime, timedelta, timezone

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import write_files

from grader.course.course import Course
from grader.course.deadlines import Deadlines, LatePolicy
from grader.errors import UserError
from grader.gradebook.directory import Student
from grader.gradebook.lateness import days_late, is_plainly_on_time, term_lateness
from grader.gradebook.records import Arrival, Entry, Grading, Kind
from grader.gradebook.register import Seat
from grader.gradebook.settlement import settle
from grader.intake.people import Envelope, Lms, Person

ANN = Person("ann")
DUE = {"c": "2024-11-02", "a": "2024-03-09", "b": "2024-06-01 12:00"}  # The clocks change the day after a and c.


def deadlines(**policy):
    return Deadlines.of("America/Toronto", DUE, LatePolicy(**policy), list(DUE))


def arrival(slug, time=None, late=None, **more):
    submitted = time and datetime.fromisoformat(time)
    return Arrival(slug, ANN, Envelope(Lms.CANVAS, ANN, late=late), submitted=submitted, **more)


def term(policy, *arrivals, **options):
    return term_lateness(policy, {item.slug: item for item in arrivals}, {}, policy.late.slip_days, **options)


@pytest.mark.parametrize(
    ("slug", "time", "grace", "days"),
    [
        ("a", "2024-03-09 23:59:59", 0, 0),
        ("a", "2024-03-10 00:00:00", 0, 1),
        ("a", "2024-03-10 04:59:00+00:00", 0, 0),
        ("a", "2024-03-10 00:14:59", 15, 0),
        ("a", "2024-03-10 00:15:00", 15, 1),
        ("a", "2024-03-10 23:59:00", 0, 1),
        ("a", "2024-03-11 00:00:00", 0, 2),  # 23 hours later.
        ("c", "2024-11-03 23:59:00", 0, 1),  # 25 hours later.
        ("c", "2024-11-04 00:10:00", 15, 1),
        ("c", "2024-11-03 01:30:00", 120, 0),  # The clock showed this twice, and the first is in the grace period.
        ("c", "2024-11-03 01:30:00-05:00", 120, 1),
        ("b", "2025-06-01 12:01:00", 0, 366),
        ("b", "2020-01-01 00:00:00", 0, 0),
    ],
)
def test_days_late(slug, time, grace, days):
    assert term(deadlines(grace_minutes=grace), arrival(slug, time))[slug].days == days


@given(st.integers(0, 60 * 24 * 400))
def test_with_a_deadline_at_the_end_of_a_day_the_days_late_are_those_of_the_calendar(minutes):
    policy = deadlines()
    moment = policy.due["a"] + timedelta(minutes=minutes)
    calendar_days = (moment.astimezone(policy.zone).date() - datetime(2024, 3, 9).date()).days
    assert days_late(policy, policy.due["a"], moment) == calendar_days


@pytest.mark.parametrize(
    ("policy", "spent", "left"),
    [
        ({"slip_days": 3}, [2, 1, 0], 0),
        ({"slip_days": 9, "slip_days_per_assignment": 1}, [1, 1, 1], 6),
        ({"slip_days": 3, "max_days": 0}, [2, 0, 1], 0),  # They could not save b, so they are kept for c.
        ({"slip_days": 3, "percent_per_day": 100}, [2, 0, 1], 0),
    ],
)
def test_slip_days_go_to_the_earliest_assignments(policy, spent, left):
    late = [arrival("c", "2024-11-03 09:00"), arrival("a", "2024-03-11 09:00"), arrival("b", "2024-06-04 09:00")]
    found = term(deadlines(**{"percent_per_day": 10} | policy), *late)
    assert [found[slug].slip_days for slug in "abc"] == spent
    assert {item.slip_days_left for item in found.values()} == {left}


@pytest.mark.parametrize(
    ("work", "held"),
    [
        (arrival("a", late=True), True),
        (arrival("a", late=True, on_time=True), True),
        (arrival("a", late=False), False),
        (arrival("a"), True),
        (arrival("a", on_time=True), False),
        (arrival("a", late=True, seen=datetime(2024, 3, 9, tzinfo=timezone.utc)), False),
        (arrival("a", "2024-03-01", late=True), False),
    ],
)
def test_a_time_is_never_guessed(work, held):
    assert bool(term(deadlines(percent_per_day=10), work)["a"].unknown) is held
    assert not term(deadlines(), work)["a"].unknown


@given(st.data())
def test_work_that_is_plainly_on_time_has_no_bearing_on_the_rest(data):
    policy = deadlines(percent_per_day=10, slip_days=2, max_days=data.draw(st.sampled_from([None, 0, 1])))
    offsets = st.sampled_from([-3000, -1, 0, 1, 2000, 9000]).map(lambda minutes: timedelta(minutes=minutes))
    work, extensions = {}, {}
    for slug, due in policy.due.items():
        time = data.draw(st.none() | offsets.map(lambda offset, due=due: (due + offset).isoformat()))
        late, seen = data.draw(st.none() | st.booleans()), due + data.draw(offsets)
        work[slug] = arrival(slug, time, late, seen=seen, on_time=data.draw(st.booleans()))
        if data.draw(st.booleans()):
            extensions[slug] = Entry(Kind.EXTENSION, slug, "ann", "staff", "ill", value=1)
    whole = term_lateness(policy, work, extensions, 2)
    for own in work:
        bearing = {slug: each for slug, each in work.items() if slug == own or not is_plainly_on_time(policy, each)}
        assert term_lateness(policy, bearing, extensions, 2)[own] == whole[own]


def test_late_work_waits_while_its_slip_days_are_in_doubt():
    policy, late = deadlines(percent_per_day=10, slip_days=2), arrival("c", "2024-11-03 09:00")
    found = term(policy, arrival("a", late=True), arrival("b", "2024-06-01 09:00"), late)
    assert not found["b"].unknown and "when a was handed in" in found["c"].unknown
    assert "No id ties it" in term(policy, late, anonymous=True)["c"].unknown


@pytest.mark.parametrize(
    ("policy", "score", "label"),
    [
        ({"percent_per_day": 10}, 30, "Late penalty: 3 days at 10% of 100"),
        ({"percent_per_day": 10, "percent_of": "score"}, 42, "Late penalty: 3 days at 10% of 60"),
        ({"percent_per_day": 10, "slip_days": 2}, 50, "Late penalty: 1 day at 10% of 100"),
        ({"percent_per_day": 25}, 0, "Late penalty: 3 days at 25% of 100, down to 0"),
        ({"max_days": 2}, 0, "Late work earns nothing after 2 days"),
    ],
)
def test_the_penalty_and_its_account(policy, score, label):
    work, policy = arrival("b", "2024-06-04 09:00"), deadlines(**policy)
    grading = Grading("", "", 1, "graded", 60, 100, {}, [])
    settled = settle(Seat(Student(ANN, set()), ANN, [], work, grading, term(policy, work)["b"]), policy)
    assert settled.score == score == sum(step.points for step in settled.account.steps)
    assert settled.account.steps[-1].label == label
    assert "Handed in Tue 4 Jun 2024, 09:00 EDT: 3 days late." in settled.account.lateness


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ("due: {lab: 2024-03-09}", "needs a `timezone`"),
        ("timezone: EST", "takes a region and city"),
        ("timezone: America/Torronto", "Did you mean `America/Toronto`?"),
        ("timezone: ../../etc/passwd", "no time zone"),
        ("timezone: UTC\ndue: {lbb: 2024-03-09}", "not an assignment"),
        ("timezone: UTC\ndue: {lab: 03/04/2024}", "could be 3 April or 4 March"),
        ("timezone: UTC\ndue: {lab: 9999-12-31}", "between the years"),
        ("late: {percent_per_dy: 10}", "Did you mean `percent_per_day`?"),
        ("late: {percent_per_day: 200}", "<= 100"),
    ],
)
def test_a_mistaken_calendar_is_refused(tmp_path, settings, message):
    write_files(tmp_path, {"course.yaml": f"title: T\n{settings}", "assignments/lab/assignment.yaml": ""})
    with pytest.raises(UserError) as refusal:
        Course.find(tmp_path)
    assert message in str(refusal.value)


def test_a_zone_may_be_typed_loosely():
    assert str(Deadlines.of("america/new york", {}, LatePolicy(), []).zone) == "America/New_York"
