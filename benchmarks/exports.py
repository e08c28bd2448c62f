"""Saving, the report and the table exports, each beside the plain way to write the same data."""

import io
import tempfile
import zipfile
from dataclasses import replace
from functools import partial
from pathlib import Path

import pandas as pd

from benchmarks import data
from benchmarks.harness import duration, print_table, seconds
from wer_core import formats, store
from wer_core.pipeline import Pipeline
from wer_core.project import Project
from wer_core.render import spreadsheets
from wer_core.render.report.document import render
from wer_core.render.report.subject import Subject

EXPORTED_ROWS = 30_000


def zipped(project):
    with zipfile.ZipFile(io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for path, content in project.files.items():
            archive.writestr(path, content)


def rows(name, project):
    def row(work, ours, peer, theirs):
        return name, work, duration(ours), peer, duration(theirs), f"{theirs / ours:.1f}x"

    zipping = "zipping the files", seconds(partial(zipped, project))
    with tempfile.TemporaryDirectory() as folder:
        tab = store.Autosave(store.Store(Path(folder)))
        yield row("first save", seconds(partial(tab.update, project)), *zipping)
        yield row("save after a change", seconds(partial(tab.update, replace(project, name="changed"))), *zipping)
        yield row("reopen from the link", seconds(partial(tab.open, tab.saved.id)), *zipping)
    yield row("download as one file", seconds(partial(store.dumps, project)), *zipping)

    pipeline = Pipeline()
    scoring = seconds(lambda: pipeline.evaluate(project).summary)
    subject = Subject(project, pipeline.intake(project), pipeline.measures(project), "werlens score")
    yield row("report, with every analysis", seconds(partial(render, subject)), "reading and scoring", scoring)

    errors = subject.evaluation.errors.head(EXPORTED_ROWS)
    for kind, ours, theirs in (
        ("CSV", spreadsheets.to_csv, errors.to_csv),
        ("Excel", spreadsheets.to_excel, partial(errors.to_excel, io.BytesIO())),
        ("JSON", spreadsheets.to_json, partial(errors.to_json, orient="records")),
    ):
        yield row(f"{len(errors):,} errors as {kind}", seconds(partial(ours, errors)), "pandas", seconds(theirs))


def main():
    references, systems = data.generated(100_000, systems=2)
    utterances = pd.DataFrame({"reference": references, **systems}).to_csv(index_label="id").encode()
    inputs = {"Eval-10": formats.load(data.eval10_folder()), "100,000 utterances": {"utterances.csv": utterances}}
    print_table(
        ["Input", "Work", "WER Lens", "Peer", "Peer's time", "Speed"],
        (row for name, files in inputs.items() for row in rows(name, Project(files=files))),
    )


if __name__ == "__main__":
    main()
