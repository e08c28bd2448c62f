"""One corpus, in many layouts, names, formats and orders of upload, gives the same counts or a question."""

import json
import random

import pytest

from tests.formats.writers import conversation, write
from tests.intake.samples import Visit, amazon, csv, subtitles, whisper, workbook
from wer_core import score
from wer_core.intake.plan import LEFT_OUT
from wer_core.render.plan_table import plan_table

WORDS = """lantern green plums bring harbour window parcel doctor river ticket garden silver letter winter market
    bridge yellow candle forest pocket mirror butter engine castle pillow dragon basket thunder carpet island velvet"""
IDS = [
    "call{}",
    "call_0{}",
    "Call {}",
    "00{}",
    "2026-03-0{}_1200",
    "звонок-{}",
    ["license", "notes", "manual_review", "terms", "google_outage", "Müller"],
]
VENDORS = ["google", "acme", "Deepgram (low latency)", "whisper low cost", "Nova score", "rev_ai", "Zeta-2", "讯飞"]
MARKERS = ["reference", "ref", "Ground Truth", "gold", "Эталон"]
FORMATS = {
    ".txt": str,
    ".TXT": lambda text: f"{text}\r\n".encode("utf-16"),
    ".json": whisper,
    ".wav.json": amazon,
    ".srt": subtitles,
    ".docx": lambda text: write("call.docx", conversation([text])),
}
PATHS = ["{side}/{id}", "{id}/{side}", "{id}_{side}", "{side}-{id}", "{side}/{id}_{side}", "{id}/{side}/transcript"]


def invented(rng):
    pattern = rng.choice(IDS)
    ids = pattern if isinstance(pattern, list) else [pattern.format(n) for n in range(1, 7)]
    said = {name: rng.choices(WORDS.split(), k=rng.randint(12, 20)) for name in ids}
    sides = {rng.choice(MARKERS): {name: " ".join(words) for name, words in said.items()}}
    for vendor in rng.sample(VENDORS, rng.randint(1, 3)):
        wrong = {name: rng.sample(range(12), rng.randint(1, 3)) for name in ids}
        sides[vendor] = {
            name: " ".join(rng.choice(["oats", "fig"]) if at in wrong[name] else word for at, word in enumerate(words))
            for name, words in said.items()
        }
    return sides


def file_per_recording(rng, sides):
    path, groups = rng.choice(PATHS), []
    for side, texts in sides.items():
        ending = rng.choice(list(FORMATS))
        groups.append({path.format(side=side, id=name) + ending: FORMATS[ending](text) for name, text in texts.items()})
    return groups


def file_per_side(rng, sides):
    def one(side, texts):
        rows = rng.sample(list(texts.items()), len(texts))
        return rng.choice(
            [
                {f"{side}.csv": csv([["id", "text"], *rows])},
                {f"{side}.jsonl": "\n".join(json.dumps({"id": name, "text": text}) for name, text in rows)},
                {f"{side}.xlsx": workbook(Sheet1=[["file", "transcript"], *([f"{n}.wav", t] for n, t in rows)])},
                {f"{side}/{name}.txt": text for name, text in rows},
            ]
        )

    return [one(side, texts) for side, texts in sides.items()]


def one_table(rng, sides):
    ids = list(next(iter(sides.values())))
    wide = [["id", *sides], *([name, *(texts[name] for texts in sides.values())] for name in ids)]
    long = [["id", "vendor", "text"], *([name, side, texts[name]] for side, texts in sides.items() for name in ids)]
    sheets = {side: [["id", "text"], *texts.items()] for side, texts in sides.items()}
    footer = [[], ["Average", "", *["0.1"] * (len(sides) - 1)]]
    tables = [{"t.csv": csv(wide, ";")}, {"t.csv": csv(long)}, {"t.xlsx": workbook(**sheets)}]
    return [rng.choice([*tables, {"t.xlsx": workbook(Results=[["Trial"], [], *wide, *footer])}])]


def table_per_vendor(rng, sides):
    (_, reference), *vendors = sides.items()
    header = ["id", "reference", "hypothesis"]
    return [{f"{v}.csv": csv([header, *([n, reference[n], t] for n, t in texts.items())])} for v, texts in vendors]


def uploads_of(rng, groups, conditions):
    """All at once, a side at a time, or in any batches; perhaps in a folder, and perhaps with one repeated."""
    groups = rng.sample([*groups, conditions], len(groups) + 1)
    files = [item for group in groups for item in group.items()]
    shuffled, cut = rng.sample(files, len(files)), rng.randint(1, len(files) - 1)
    batches = rng.choice([[dict(files)], groups, groups, [dict(shuffled[:cut]), dict(shuffled[cut:])]])
    if rng.random() < 0.4:
        batches = [{f"trial/{path}": data for path, data in batch.items()} for batch in batches]
    return batches + [rng.choice(batches)] * (rng.random() < 0.5)


def outcome(seed):
    rng = random.Random(seed)
    sides = invented(rng)
    reference, *vendors = sides.values()
    layout = rng.choice([file_per_recording] * 3 + [file_per_side, one_table, table_per_vendor])
    conditions = {"metadata.csv": csv([["id", "noise"], *([name, "low"] for name in reference)])}
    visit = Visit()
    for files in uploads_of(rng, layout(rng, sides), conditions):
        found = visit.add(files).found
        plan = plan_table(found)
        assert set(plan["file"]) == set(visit.project.files)
        assert plan["reason"].ne("").all()
    if found.question:
        return "question"
    summary = visit.pipeline.evaluate(visit.project).summary
    expected = [score(list(reference.values()), list(texts.values()), language="en") for texts in vendors]
    assert sorted(zip(summary["errors"], summary["reference_words"], strict=True)) == sorted(
        (counts.errors, counts.reference_words) for counts in expected
    )
    assert found.corpus.conditions["noise"].tolist() == ["low"] * 6
    assert all(row.reason.startswith("Replaced") for row in found.rows.values() if row.role == LEFT_OUT)
    return "counts"


@pytest.mark.parametrize("start", range(0, 300, 50))
def test_any_layout_and_order_gives_the_same_counts_or_a_question(start):
    outcomes = [outcome(seed) for seed in range(start, start + 50)]
    assert outcomes.count("question") <= 10
