"""Who gets which item: never more raters than asked, and never fewer for want of a lease."""

import multiprocessing
import random
from collections import Counter
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from dataclasses import replace
from datetime import timedelta
from unittest.mock import ANY

import pytest
from sqlalchemy import event, update

from annotator.errors import Forbidden, StudyError
from annotator.store.columns import now
from annotator.store.models import Assignment, Item, Round
from annotator.study import open_study
from annotator.study.blinding.screens import next_items, own_labels, own_rounds
from annotator.study.labelling.answers import defer_item
from annotator.study.raters.people import deactivate, invite
from annotator.study.rounds.dashboard import dashboard
from annotator.study.rounds.given_items import NewItem, create_round
from annotator.study.rounds.protocols import Protocol
from tests.support.factories import give, import_letters, label_all, make_person, make_round
from tests.support.stored import everything, rows_of, stored_labels

ROUND = "development"


def people(study, count):
    return [make_person(study, f"rater-{n}") for n in range(1, count + 1)]


def raters_by_item(study):
    return Counter(row.item for row in stored_labels(study) if row.counts)


def age_leases(study, minutes):
    with study.writing() as session:
        leased = update(Assignment).where(Assignment.leased_until.is_not(None))
        session.execute(leased.values(leased_until=now() + timedelta(minutes=30 - minutes)))


def work_in_a_process(folder, database_url, team, barrier):
    with open_study(folder, database_url) as study, ThreadPoolExecutor(len(team)) as pool:
        barrier.wait()
        return sum(map(len, pool.map(lambda person: label_all(study, person), team)))


def test_everyone_gets_everything_by_default_also_if_invited_later(study):
    make_round(study)
    assert len(label_all(study, make_person(study))) == 3
    assert len(label_all(study, make_person(study, "rater-2"))) == 3


def test_five_raters_at_once_give_each_item_exactly_two(study):
    make_round(study, items=10, raters=2)
    assert dashboard(study, None)[0].people_lacking == 2
    team = people(study, 5)
    with ThreadPoolExecutor(5) as pool:
        list(pool.map(lambda person: label_all(study, person), team))
    assert raters_by_item(study) == {str(n): 2 for n in range(1, 11)}
    assert len({(row.item, row.rater) for row in stored_labels(study)}) == 20


def test_two_processes_lose_nothing_while_an_import_and_an_export_run(study, database_url):
    make_round(study, items=30, raters=4)
    team = people(study, 8)
    spawn = multiprocessing.get_context("spawn")
    with spawn.Manager() as manager, ProcessPoolExecutor(2, spawn) as pool:
        barrier = manager.Barrier(3, timeout=120)
        halves = (team[:4], team[4:])
        jobs = [
            pool.submit(work_in_a_process, study.folder, database_url, h, barrier) for h in halves
        ]
        barrier.wait()
        for n in range(3):
            import_letters(study, f"model-{n}", "A" * 30, kind="model")
            seen = everything(study)
            assert len(seen["labels"]) == sum(row.revision for row in seen["assignments"])
        assert sum(job.result() for job in jobs) == 120
    by_people = [row for row in stored_labels(study) if row.rater.startswith("rater")]
    assert Counter(row.item for row in by_people if row.counts) == dict.fromkeys(
        map(str, range(1, 31)), 4
    )
    assert rows_of(study, Round)[0].free_slots == 0


def test_a_lease_covers_prefetched_items(study):
    make_round(study, items=4, raters=1)
    first, second = people(study, 2)
    assert len(next_items(study, first, 3)) == 3
    assert [screen.snapshot["text"] for screen in label_all(study, second)] == ["0.004"]


def test_a_rater_who_leaves_returns_open_items_and_keeps_labels(study):
    make_round(study, items=5, raters=1)
    leaver, stayer = people(study, 2)
    queue = next_items(study, leaver, 5)
    give(study, leaver, queue[0])
    give(study, leaver, queue[1])
    assert next_items(study, stayer) == []
    deactivate(study, "rater-1")
    assert len(label_all(study, stayer)) == 3
    with pytest.raises(Forbidden):
        give(study, leaver, queue[2])
    give(study, invite(study, "rater-1").person, queue[2])
    assert set(raters_by_item(study).values()) == {1}
    assert [row.counts for row in stored_labels(study) if row.rater == "rater-1"] == [1, 1, 0]


def test_a_lapsed_lease_goes_only_to_someone_who_needs_it(study):
    make_round(study, raters=1)
    away, other = people(study, 2)
    queue = next_items(study, away, 2)
    age_leases(study, 31)
    taken = next_items(study, other, 2)
    assert [screen.snapshot["text"] for screen in taken] == ["0.003", "0.001"]
    for screen in queue:
        give(study, away, screen)
    assert next_items(study, other) == [replace(taken[0], progress=ANY)]
    for screen in taken:
        give(study, other, screen)
    assert raters_by_item(study) == {"1": 1, "2": 1, "3": 1}
    late = [(row.item, row.rater) for row in stored_labels(study) if not row.counts]
    assert late == [("1", "rater-2")]


@pytest.mark.parametrize("seed", range(4))
def test_whatever_people_do_each_item_ends_with_the_raters_asked_for(sqlite_study, seed):
    study, chance = sqlite_study, random.Random(seed)
    team = people(study, 4)
    second = {"second_rater": "rater-4"} if seed % 2 else {}
    make_round(study, items=8, practice=1, repeats=2, raters=2, second=3, **second)
    screens = []
    for _ in range(90):
        person, action = chance.choice(team), chance.random()
        if action < 0.35 or not screens:
            screens += [(person, s) for s in next_items(study, person, chance.randint(1, 4))]
        elif action < 0.75:
            give(study, *screens.pop(chance.randrange(len(screens))))
        elif action < 0.82:
            owner, screen = chance.choice(screens)
            defer_item(study, owner, screen.id)
        elif action < 0.96:
            age_leases(study, 31)
        else:
            deactivate(study, person.name)
            invite(study, person.name)
    for person in team * 2:
        while waiting := next_items(study, person) + own_labels(study, person, ROUND).pending:
            give(study, person, waiting[0])
    items = rows_of(study, Item)[1:]
    assert raters_by_item(study) == {item.name: 2 + item.second for item in items}
    assert rows_of(study, Round)[0].free_slots == 0
    labelled = Counter(row.rater for row in stored_labels(study))
    for person in team:
        progress = own_rounds(study, person)[0].progress
        assert progress.done == progress.total == labelled[person.name]


def test_working_renews_a_lease(study):
    make_round(study, raters=1)
    busy = make_person(study)
    next_items(study, busy)
    age_leases(study, 31)
    next_items(study, busy)
    assert next_items(study, make_person(study, "rater-2")) == []


def test_a_second_rater_on_so_many_items_of_each_submission(study):
    make_round(study, items=12, submissions=3, second=2)
    for person in people(study, 3):
        label_all(study, person)
    counts = raters_by_item(study)
    twice = [item.submission_id for item in rows_of(study, Item) if counts[item.name] == 2]
    assert sorted(Counter(twice).values()) == [2, 2, 2]
    assert sum(counts.values()) == 18
    assert dashboard(study, None)[0].unfinished == 0


def test_a_named_second_rater_gets_the_subset_alone_and_can_be_replaced(study):
    first, second, third = people(study, 3)
    make_round(study, items=8, submissions=2, second=2, second_rater="rater-2")
    queue = next_items(study, second)
    assert queue[0].progress.total == 4
    give(study, second, queue[0])
    assert len(label_all(study, first)) == 8
    assert next_items(study, third) == []
    deactivate(study, "rater-2")
    assert len(label_all(study, third)) == 3
    assert sorted(raters_by_item(study).values()) == [1, 1, 1, 1, 2, 2, 2, 2]


def test_only_a_named_team_takes_part(sqlite_study):
    inside, outside = people(sqlite_study, 2)
    with pytest.raises(StudyError, match="needs 2 people"):
        make_round(sqlite_study, raters=2, team=("rater-1",))
    make_round(sqlite_study, team=("rater-1",))
    assert (len(next_items(sqlite_study, inside)), next_items(sqlite_study, outside)) == (3, [])


def test_imported_people_fill_slots_and_models_do_not(study):
    make_round(study, raters=1)
    import_letters(study, "model", "AAA", kind="model")
    import_letters(study, "imported", "A..")
    assert len(label_all(study, make_person(study))) == 2


def cost_of_save_and_next(study, size):
    """The statements, and the steps of SQLite's virtual machine, with half labelled."""
    name = f"size-{size}"
    items = [NewItem({}, str(n)) for n in range(1, size + 1)]
    create_round(study, name, items, Protocol(raters=2), shuffle=False)
    import_letters(study, name, "A" * (size // 2), name)
    person = make_person(study, name)
    first = next_items(study, person, 3, name)[0]
    cost = Counter()

    def count(connection, cursor, *_):
        cost["statements"] += 1
        cursor.connection.set_progress_handler(lambda: cost.update(["steps"]), 1)

    event.listen(study.engine, "before_cursor_execute", count)
    with study.saving():
        give(study, person, first)
        assert len(next_items(study, person, 3, name)) == 3
    event.remove(study.engine, "before_cursor_execute", count)
    study.close()
    return cost


def test_save_and_next_costs_the_same_at_any_size(sqlite_study):
    small, large = (cost_of_save_and_next(sqlite_study, size) for size in (1_000, 20_000))
    assert large["statements"] == small["statements"] <= 14
    assert large["steps"] <= small["steps"] * 1.1
