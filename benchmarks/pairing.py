"""From the bytes of a table or of many files to a paired corpus, beside pandas only parsing the same table."""

import io

import numpy as np
import pandas as pd

from benchmarks.harness import duration, print_table, seconds
from wer_core import intake

PHRASES = np.array(["please check my balance", "no chest pain since Monday", "the parcel left on time"], object)


def table(rows):
    numbers = pd.RangeIndex(rows).astype("str")
    said = pd.Index(PHRASES[np.arange(rows) % 3], dtype="str") + " for order " + numbers
    columns = {"id": "r" + numbers, "reference": said, "acme": said + " um", "zeta": "so " + said}
    return pd.DataFrame(columns | {"snr": np.arange(rows) % 400 / 10})


def layouts(rows):
    wide = table(rows)
    yield "A column per vendor", {"all.csv": wide}
    long = wide.melt(["id", "reference", "snr"], var_name="vendor", value_name="hypothesis")
    yield "A vendor column", {"all.csv": long}
    sides = {name: wide[["id", name]].set_axis(["id", "text"], axis=1) for name in ("reference", "acme", "zeta")}
    shuffled = {f"{name}.csv": frame.sample(frac=1, random_state=len(name)) for name, frame in sides.items()}
    yield "A shuffled table per side, and conditions", shuffled | {"metadata.csv": wide[["id", "snr"]]}


def measure(name, rows, files, tables):
    ours = seconds(lambda: intake.understand(files, {}).corpus.systems["zeta"])
    peer = seconds(lambda: [pd.read_csv(io.BytesIO(data)) for data in tables])
    return name, f"{rows:,}", duration(ours), duration(peer), f"{ours / peer:.1f}"


def rows():
    for count in (10_000, 1_000_000):
        for name, frames in layouts(count):
            files = {path: frame.to_csv(index=False).encode() for path, frame in frames.items()}
            yield measure(name, count, files, files.values())
    for count in (300, 3_000):
        wide, sides = table(count), ("reference", "acme", "zeta")
        files = {f"{side}/r{row}.txt": text.encode() for side in sides for row, text in enumerate(wide[side])}
        yield (
            "A file per recording and side",
            f"{count:,}",
            duration(seconds(lambda f=files: intake.understand(f, {}))),
            "",
            "",
        )


def main():
    print_table(["Layout", "Recordings", "Read and paired", "pandas.read_csv alone", "Ratio"], rows())


if __name__ == "__main__":
    main()
