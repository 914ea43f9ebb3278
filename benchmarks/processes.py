"""Several processes on PostgreSQL, with no mail server: python -m benchmarks.processes

It times one process and two on the same orders, and finds what share of the processor's time goes
to screening, which only one of them can do at once.
"""

import multiprocessing
import statistics
import time
from collections import Counter
from itertools import islice

from sqlalchemy import select

from benchmarks.load import add_games, responses
from gamemaster.config import Config
from gamemaster.referee.service import Arrival, Referee
from gamemaster.store import inbox
from gamemaster.store.tables import Mail, MailStatus
from tests.support.installation import REFEREE
from tests.support.postgres import postgres_server

GAMES, ORDERS, RUNS = 100, 1000, 3


def referee_on(url):
    limits = {"sender_per_hour": 1_000_000}
    return Referee(Config(address=REFEREE, database=url, smtp={"maildir": "unused"}, limits=limits))


def work(url, start, spent):
    """At each signal, referee until no mail is left, and report the seconds of each job."""
    referee = referee_on(url)
    jobs = referee.queues.screen_new_mail, referee.queues.referee_queued_mail
    while True:
        start.acquire()
        seconds = Counter()
        while has_mail(referee):
            busy = False
            for job in jobs:
                began = time.process_time()
                busy |= any(list(job()))
                seconds[job.__name__] += time.process_time() - began
            time.sleep(0 if busy else 0.02)
        spent.put(seconds)


def has_mail(referee):
    with referee.database.reading() as session:
        return inbox.count(session, Mail.status.in_([MailStatus.NEW, MailStatus.QUEUED]))


def burst(referee, orders, starts, spent):
    """Orders a second, and the processor's seconds by job."""
    with referee.database.transaction() as session:
        referee.receive(session, [Arrival(raw, referee.clock()) for raw in islice(orders, ORDERS)])
    began = time.perf_counter()
    for start in starts:
        start.release()
    seconds = sum((spent.get() for _ in starts), Counter())
    return ORDERS / (time.perf_counter() - began), seconds


def main():
    context = multiprocessing.get_context("spawn")
    with postgres_server() as server, server.database() as url:
        referee = referee_on(url)
        orders = responses(add_games(referee, GAMES))
        starts, spent = [context.Semaphore(0), context.Semaphore(0)], context.Queue()
        workers = [context.Process(target=work, args=(url, x, spent), daemon=True) for x in starts]
        for worker in workers:
            worker.start()
        burst(referee, orders, starts, spent)  # to warm them
        runs = [[burst(referee, orders, starts[:n], spent) for n in (1, 2)] for _ in range(RUNS)]
        for worker in workers:
            worker.terminate()
        with referee.database.reading() as session:
            assert set(session.scalars(select(Mail.why).distinct())) == {"accepted"}
        referee.database.close()
    for number, results in enumerate(zip(*runs, strict=True), 1):
        rate = statistics.median(rate for rate, _ in results)
        seconds = sum((seconds for _, seconds in results), Counter())
        print(
            f"{number} at work: {rate:.0f} orders a second; "
            f"{1000 * seconds.total() / ORDERS / RUNS:.1f} ms of the processor each, "
            f"{seconds['screen_new_mail'] / seconds.total():.0%} of it in screening"
        )


if __name__ == "__main__":
    main()
