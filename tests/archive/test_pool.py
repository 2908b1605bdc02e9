import os

import pytest

from auditor.archive import pool


def square_and_process(number):
    return number**2, os.getpid()


def dies_on_seven(number):
    if number == 7:
        os._exit(9)
    return number


def results(work, tasks, size, jobs):
    return list(pool.in_order(work, tasks, lambda _: size, jobs, lambda task: f"lost {task}"))


def test_results_come_in_order_from_other_processes():
    squares, processes = zip(*results(square_and_process, range(300), 40_000, 2), strict=True)
    assert list(squares) == [number**2 for number in range(300)]
    assert os.getpid() not in processes


@pytest.mark.parametrize(("tasks", "size", "jobs"), [(5, 20_000, 4), (1, 10**7, 4), (100, 10**6, 1)])
def test_no_process_is_started_for_little_work_or_one_job(tasks, size, jobs):
    assert {process for _, process in results(square_and_process, range(tasks), size, jobs)} == {os.getpid()}


def test_a_task_that_ends_its_process_costs_only_its_own_result():
    assert results(dies_on_seven, range(20), 40_000, 2) == [*range(7), "lost 7", *range(8, 20)]
