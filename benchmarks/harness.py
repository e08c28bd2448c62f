"""Timing and tables for the benchmarks."""

import time
from pathlib import Path


def seconds(work):
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def duration(value):
    if value < 0.001:
        return f"{value * 1e6:.0f} µs"
    return f"{value * 1000:.0f} ms" if value < 1 else f"{value:.2f} s"


def memory(field, process="self"):
    """VmRSS is a process's memory now, and VmHWM its peak. Linux only; getrusage would inherit a parent's peak."""
    kilobytes = int(Path(f"/proc/{process}/status").read_text().split(f"{field}:")[1].split()[0])
    return f"{kilobytes // 1024:,} MB"


def print_table(header, rows):
    """Print Markdown, a row as soon as it is measured."""
    print("\n| " + " | ".join(header) + " |\n|" + "---|" * len(header))
    for row in rows:
        print("| " + " | ".join(map(str, row)) + " |", flush=True)
