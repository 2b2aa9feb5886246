"""The scheduler, on tasks that last until they are told to end."""

import threading
from queue import SimpleQueue

import pytest

from calcula.service.guard import guarded
from calcula.service.limits import Limits
from calcula.service.scheduler import Scheduler, Task


class Search:
    def __init__(self, scheduler, **kind):
        self.finish = threading.Event()
        self.starts = SimpleQueue()
        self.replies = SimpleQueue()
        self.task = Task(self._work, self.replies.put, **{"stoppable": True} | kind)
        scheduler.submit(self.task)

    def _work(self, control):
        self.starts.put(None)
        while not control.stopped and not self.finish.wait(0.001):
            pass
        return {"complete": not control.stopped}

    def started(self):
        self.starts.get(timeout=10)
        return self

    def reply(self):
        return self.replies.get(timeout=10)


def quick(scheduler):
    replies = SimpleQueue()
    scheduler.submit(Task(lambda control: {"quick": True}, replies.put))
    return replies.get(timeout=10)


@pytest.fixture
def scheduler():
    scheduler = Scheduler(Limits(trials=1, searches=1, queue=1))
    yield scheduler
    scheduler.close()


def test_a_long_search_with_a_place_runs_once_and_frees_the_lane(scheduler):
    search = Search(scheduler).started()
    assert quick(scheduler) == {"quick": True}
    search.finish.set()
    assert search.reply() == {"complete": True} and search.starts.empty()


def test_a_search_without_a_place_waits_and_starts_anew(scheduler):
    first, second = Search(scheduler).started(), Search(scheduler).started()
    assert quick(scheduler) and scheduler.load() == {"searching": 1, "queued": 1}
    assert Search(scheduler).reply() is None
    first.finish.set()
    second.started().finish.set()
    assert first.reply() == second.reply() == {"complete": True}


@pytest.mark.parametrize("slow", [False, True])
def test_a_waiting_search_can_be_stopped(scheduler, slow):
    first, second = Search(scheduler).started(), Search(scheduler, slow=slow)
    if not slow:
        second.started()
    quick(scheduler)
    scheduler.stop(second.task)
    assert second.reply() == {"complete": False} and first.replies.empty()
    scheduler.stop(second.task)
    scheduler.close()
    assert second.replies.empty() and first.reply() == {"complete": False}


def test_a_job_that_cannot_be_stopped_keeps_its_lane_and_the_queue_behind_it_is_bounded(scheduler):
    Search(scheduler).started()
    stubborn = Search(scheduler, stoppable=False).started()
    queued = Search(scheduler)
    assert quick(scheduler) is None
    queued.finish.set()
    stubborn.finish.set()
    assert stubborn.reply() == queued.reply() == {"complete": True}


def test_abandoned_tasks_are_stopped_or_never_started(scheduler):
    running, waiting = Search(scheduler, slow=True).started(), Search(scheduler, slow=True)
    trying, fresh = Search(scheduler, stoppable=False).started(), Search(scheduler)
    scheduler.abandon()
    scheduler.close()
    assert running.reply() == trying.reply() == {"complete": False}
    assert waiting.reply() is fresh.reply() is None
    assert waiting.starts.empty() and fresh.starts.empty()


def test_the_time_limit_stops_each_search_in_its_turn():
    scheduler = Scheduler(Limits(trials=3, searches=1, queue=3, seconds=0.1))
    searches = [Search(scheduler) for _ in range(3)]
    assert [search.reply() for search in searches] == [{"complete": False}] * 3
    scheduler.close()
    assert quick(scheduler) is None


@pytest.mark.parametrize(("fault", "code"), [(KeyError, "internal"), (MemoryError, "too-large")])
def test_a_fault_of_ours_still_gets_its_reply(fault, code, caplog):
    def work():
        raise fault

    reply = guarded({"id": 3}, work)
    assert (reply["id"], reply["error"]["code"]) == (3, code)
    assert ("Traceback" in caplog.text) == (code == "internal")
