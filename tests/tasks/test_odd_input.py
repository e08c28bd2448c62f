"""Empty, wordless and missing pieces in every position give figures in range, never a crash."""

import json
import random
import unicodedata

import pandas as pd
import pytest

from tests.tasks.factories import log, project
from wer_core.cli import tasks as command
from wer_core.pipeline import Pipeline
from wer_core.render import spreadsheets, task_tables
from wer_core.tasks.scorecards import SCORECARDS
from wer_core.tasks.scoring import scorecard
from wer_core.tasks.tables import facts_by_recording

TEXTS = [
    "",
    "...",
    "um",
    "[music]",
    "the",
    "and",
    "no",
    "5 mg",
    "Plan:",
    "Anna",
    "left, but not 2",
    "左膝",
    "no pain today",
]


def speakers(rng, name):
    turns = [(rng.choice(["A", "B", "", "Anna"]), rng.randint(0, 5)) for _ in range(rng.randint(1, 4))]
    rows = [
        {
            "session_id": name,
            "speaker": who,
            "start_time": at,
            "end_time": at + rng.randint(0, 2),
            "words": rng.choice(TEXTS),
        }
        for who, at in turns
    ]
    return f"{name}.json", json.dumps(rows)


def subtitles(rng, name):
    cues = (
        f"{n + 1}\n00:00:0{n},000 --> 00:00:0{n + rng.randint(0, 2)},000\n{rng.choice(TEXTS[n == 0 :])}"
        for n in range(3)
    )
    return f"{name}.srt", "\n\n".join(cues)


def live(rng, name):
    return f"{name}.jsonl", log(*((n, rng.choice(TEXTS), rng.random() < 0.5) for n in range(rng.randint(1, 4))))


def note(rng, name):
    return f"{name}.txt", rng.choice([". ", "\n", ", "]).join(rng.choices(TEXTS, k=3))


@pytest.mark.parametrize("seed", range(12))
def test_every_measure_and_scorecard(seed):
    rng, files = random.Random(seed), {}
    writers = {"reference": rng.choice([speakers, subtitles]), "s": speakers, "c": subtitles, "l": live, "n": note}
    for side, write in writers.items():
        for path, text in (write(rng, name) for name in ["a", "b"][: 2 if side == "reference" else rng.randint(1, 2)]):
            files[f"{side}/{path}"] = text
    facts = [(rng.choice("ab"), rng.choice(TEXTS[1:]), rng.choice(["yes", "no"]), rng.choice(TEXTS)) for _ in range(4)]
    files["facts.csv"] = pd.DataFrame(facts, columns=["recording", "fact", "required", "speaker"]).to_csv(index=False)
    kinds = dict.fromkeys("scl", "transcript") | {"n": "dictation"}
    measures = Pipeline().measures(project(files, documents=kinds))
    assert json.dumps(command.record(measures), allow_nan=False)
    assert all(command.text(measures))
    assert all(task_tables.headline(measures, topic) for topic in task_tables.TITLES)
    assert spreadsheets.to_csv(measures.review)
    for name in SCORECARDS:
        assert scorecard(measures, name)["score"].dropna().between(0, 100.000001).all()


def test_a_fact_finds_a_recording_whose_accents_are_stored_apart():
    name = unicodedata.normalize("NFD", "müller")
    files = {f"{side}/{call}.txt": "no pain today" for side in ("reference", "acme") for call in (name, "other")}
    attachments = Pipeline().intake(project(files | {"facts.csv": "recording,fact\nMüller.wav,no pain"})).attachments
    assert list(facts_by_recording(attachments, pd.Index([name, "other"]))) == [name]
