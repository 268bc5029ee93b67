"""How many cores a search keeps busy from afar: python benchmarks/cluster.py [CORES [ROUND_TRIP_MS]]

The search, the scheduler and the workers are real, and all on the loopback address. A relay delays what
passes between the first two. No small machine has the cores, so each thread of a worker stands for one: it
sleeps for as long as proving its soups would take, and returns a real tally that is as large as theirs.
"""

import asyncio
import dataclasses
import logging
import sys
import threading
import time
from contextlib import suppress
from functools import cache

from distributed import LocalCluster

from hashlife.analysis import search
from hashlife.analysis._search import running
from hashlife.analysis._search.proving import Done, do_job
from hashlife.analysis._search.sources import Job, Place, Source

SOUPS_A_SECOND = 8000  # on one core, from search.py
PROCESSES, SECONDS_TO_WARM_UP, SECONDS_TIMED = 4, 20, 60
_one_at_a_time = threading.Lock()


class TimeIsUp(Exception):
    pass


@cache
def sample(source: Source) -> Done:
    return do_job(source, 1, Job(range(2 * SOUPS_A_SECOND), Place()))


def pretend(source: Source, _effort: float, job: Job, **_: object) -> Done:
    with _one_at_a_time:
        tally = sample(source).tally
    time.sleep(len(job.items) / SOUPS_A_SECOND)
    return Done(dataclasses.replace(tally, soups=len(job.items), place=job.end), SOUPS_A_SECOND, [])


def start_relay(port: int, delay: float) -> int:
    """The port of a relay to that port, which holds all data back for `delay` seconds each way."""
    loop = asyncio.new_event_loop()

    async def carry(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        with suppress(ConnectionError):
            while data := await reader.read(1 << 20):
                loop.call_later(delay, writer.write, data)
        loop.call_later(delay, writer.close)

    async def connect(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        far_reader, far_writer = await asyncio.open_connection("127.0.0.1", port)
        await asyncio.gather(carry(reader, far_writer), carry(far_reader, writer))

    server = loop.run_until_complete(asyncio.start_server(connect, "127.0.0.1", 0))
    threading.Thread(target=loop.run_forever, daemon=True).start()
    return int(server.sockets[0].getsockname()[1])


def soups_a_second(address: str) -> float:
    began, counts = time.monotonic(), list[tuple[float, int]]()

    def note(done: int) -> None:
        if (now := time.monotonic() - began) > SECONDS_TO_WARM_UP:
            counts.append((now, done))
            if now > counts[0][0] + SECONDS_TIMED:
                raise TimeIsUp

    with suppress(TimeIsUp):
        search("benchmark", 10**15, scheduler=address, progress=note)
    (start, first), (end, last) = counts[0], counts[-1]
    return (last - first) / (end - start)


def main(cores: int = 100, round_trip_ms: int = 30) -> None:
    running.do_job = pretend
    logging.disable()  # Dask reports each job that is dropped at the end
    with LocalCluster(
        host="127.0.0.1",
        dashboard_address="127.0.0.1:0",
        silence_logs=logging.CRITICAL,
        n_workers=PROCESSES,
        threads_per_worker=cores // PROCESSES,
    ) as cluster:
        port = start_relay(cluster.scheduler.port, round_trip_ms / 2000)
        rate = soups_a_second(f"tcp://127.0.0.1:{port}")
    print(f"{rate:,.0f} soups a second at {round_trip_ms} ms: {rate / SOUPS_A_SECOND:.1f} of {cores} cores")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
