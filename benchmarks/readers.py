"""Every reader on a small file and on one ten times its size."""

import time

from benchmarks.data import generated
from benchmarks.harness import duration, print_table
from tests.formats import writers
from wer_core import formats

SMALL, LARGE = 400, 4000  # turns of 12 words: half an hour, and five hours


def cpu_seconds(work, repeats):
    times = []
    for _ in range(repeats):
        start = time.process_time()
        work()
        times.append(time.process_time() - start)
    return min(times)


def rows():
    sentences = list(generated(LARGE)[0].values())
    for name in writers.WRITERS:
        small, large = (writers.write(name, writers.conversation(sentences[:count])) for count in (SMALL, LARGE))
        short = cpu_seconds(lambda: formats.read(name, small), repeats=3)  # noqa: B023
        long = cpu_seconds(lambda: formats.read(name, large), repeats=2)  # noqa: B023
        yield name, formats.read(name, small).format, duration(short), duration(long), f"{long / short:.1f}x"


if __name__ == "__main__":
    print_table(["File", "Read as", "4,800 words", "48,000 words", "Growth (10x is linear)"], rows())
