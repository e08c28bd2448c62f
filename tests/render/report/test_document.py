import csv
import hashlib
import io
import json
import random
import re
import shlex
import weakref
from dataclasses import replace
from html.parser import HTMLParser

import pytest

from wer_core import demo, store
from wer_core.cli import main
from wer_core.memory import without_collection
from wer_core.pipeline import Pipeline
from wer_core.project import Project
from wer_core.render.exports import TABLES
from wer_core.render.report.document import render
from wer_core.render.report.subject import Subject
from wer_core.render.spreadsheets import to_csv, to_excel, to_json
from wer_core.rules import RULES, Rules
from wer_core.store.lock import lock
from wer_core.tasks.examples import example
from wer_core.tasks.scorecards import SCORECARDS

HOSTILE = '<script>x</script><img src=x onerror=y>"></svg>{{7*7}}=1+1 a.b[0]'


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.attributes, self.texts = set(), [], []
        self.feed(re.sub(r"(?s)<style>.*?</style>", "", html))
        self.text = " ".join(self.texts)

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.attributes += attributes

    def handle_data(self, data):
        self.texts += [data.strip()] if data.strip() else []


def report(project, with_text=True):
    pipeline = Pipeline()
    return render(Subject(project, pipeline.intake(project), pipeline.measures(project), "werlens score", with_text))


def table(*rows, conditions=1):
    """The columns are an id, the reference, the vendors and then the conditions."""
    roles = ["id", "reference", *["transcript"] * (len(rows[0]) - 2 - conditions), *["condition"] * conditions]
    choices = {
        "rows": [{"path": "calls.csv", "column": c, "role": role} for c, role in zip(rows[0], roles, strict=True)]
    }
    buffer = io.StringIO()
    csv.writer(buffer).writerows(rows)
    return Project(files={"calls.csv": buffer.getvalue().encode()}, language="en", settings={"intake": choices})


def folders(reference, **systems):
    sides = {"reference": reference, **systems}
    return Project(files={f"{side}/r{n}.txt": t.encode() for side, texts in sides.items() for n, t in enumerate(texts)})


@pytest.fixture(scope="module")
def demo_page():
    return Page(report(demo.project()))


def test_the_report_needs_no_network_and_no_script(demo_page):
    assert "svg" in demo_page.tags
    assert not demo_page.tags & {"script", "link", "img", "image", "iframe"}
    assert all(value.startswith("#") for name, value in demo_page.attributes if name.endswith(("href", "src")))


def test_the_report_holds_what_reproducing_it_takes(demo_page):
    project = demo.project()
    summary = Pipeline().evaluate(project).summary
    for system, row in summary[["substitutions", "deletions", "insertions", "reference_words"]].iterrows():
        assert f"{system} {' '.join(f'{count:,}' for count in row)}" in demo_page.text
    expected = [
        demo.ABOUT,
        "Recordings 78",
        "en (78 recordings), detected",
        "condition: clean (26), noisy (26), telephone (26)",
        project.rules.fingerprint,
        hashlib.sha256(project.files["conditions.csv"]).hexdigest(),
        "One run of each vendor",
        *(f"{rule.title} {'on' if name in project.rules.active else 'off'}" for name, rule in RULES.items()),
    ]
    assert [fact for fact in expected if fact not in demo_page.text] == []


@pytest.mark.parametrize("project", [demo.project, lambda: example("live"), lambda: example("transcription")])
def test_no_analysis_keeps_the_results_alive(project):
    project, pipeline = project(), Pipeline()
    with without_collection():
        evaluation = pipeline.evaluate(project)
        render(Subject(project, pipeline.intake(project), pipeline.measures(project), "werlens score"))
        assert all(make(evaluation) is not None for make in TABLES.values())
        alive = [weakref.ref(part) for part in (evaluation, *evaluation.alignments.values())]
        del evaluation, pipeline
        assert [part() for part in alive if part() is not None] == []


def test_hostile_text_stays_text_in_the_report_and_the_tables():
    rows = [(f"{HOSTILE}{n}", f"say {HOSTILE} now", "say it now", HOSTILE, f"{HOSTILE}{n % 2}") for n in range(12)]
    project = table(("id", "reference", HOSTILE, "constructor", f"c{HOSTILE}"), *rows)
    project = replace(project, name=HOSTILE, rules=Rules(frozenset(), ignored=[HOSTILE]))
    project = project.with_setting("notes", {"references": HOSTILE})
    page = Page(report(project))
    assert not page.tags & {"script", "img"}
    assert not [name for name, _ in page.attributes if name.startswith("on")]
    assert f"WER by c{HOSTILE}" in page.text
    evaluation = Pipeline().evaluate(project)
    assert len(evaluation.systems) == 2
    for frame in (make(evaluation) for make in TABLES.values()):
        assert len(json.loads(to_json(frame))) == len(frame)
        assert not re.search(r'(^|,)"?=', to_csv(frame).decode(), re.MULTILINE)
        assert to_excel(frame).startswith(b"PK")


def test_without_text_no_word_of_a_transcript_is_anywhere_in_the_file():
    """Every word holds "zq", which nothing else in a report does."""
    luck = random.Random(0)
    words = [f"{start}zq{end}" for start in ("ba", "lo", "Mi", "Tu") for end in ("ax", "eon", "ulm", "ira")]

    def heard(text):
        return " ".join(luck.choice(words) if luck.random() < 0.2 else word for word in text.split() if word != "not")

    said = [f"{' '.join(luck.choices(words, k=12))} not 5 mg {words[0]}." for _ in range(4)] * 6
    rows = [(n, text, *(heard(text) for _ in "abc"), text[:50], "xy"[n % 2]) for n, text in enumerate(said)]
    rows += [(n, words[n % 2], words[3], words[3], words[3], said[0][:50], "x") for n in range(24, 28)]
    project = table(("id", "reference", "a", "b", "c", "remark", "line"), *rows, conditions=2)
    project = lock(replace(project, files=project.files | {"terms.txt": "\n".join(words[:6]).encode()}))
    project = replace(project, rules=replace(project.rules, variants=[words[4:6]], ignored=words[6:7]))
    project = project.with_setting("options", {"terms": [[words[2], "drug"]]})
    assert "zq" in report(project)
    html = report(project, with_text=False)
    assert re.findall(r"(?i).{0,40}zq.{0,40}", html) == []
    assert "WER by line" in html


def test_without_text_a_condition_that_copies_the_transcripts_is_left_out():
    rows = [(n, word.title(), "other", word) for n, word in enumerate(["zqyes", "zqno"] * 6)]
    project = table(("id", "reference", "hypothesis", "group"), *rows)
    assert "WER by group" in report(project)
    assert "zq" not in report(project, with_text=False).lower()


@pytest.mark.parametrize("task", SCORECARDS)
def test_without_text_no_task_quotes_its_files(task):
    def phrases(text):
        words = re.findall(r"[^\W\d]+", text.lower())
        return set(zip(words, words[1:], words[2:], words[3:], strict=False))

    project = example(task)
    written = set().union(*(phrases(data.decode()) for data in project.files.values()))
    assert written
    assert written & phrases(Page(report(project, with_text=False)).text) == set()


def test_changes_to_locked_rules_are_reported():
    project = lock(folders(["a b"], acme=["a c"]))
    assert "They have not changed since" in report(project)
    assert "preset from standard to none" in report(replace(project, rules=Rules.of("none")))


@pytest.mark.parametrize(
    ("project", "headline"),
    [
        (folders(["a b"], acme=["a b"]), "acme has a word error rate of 0.0%"),
        (folders(["um", "uh"], acme=["a", "b"], zeta=["c", ""]), "nothing to rank"),
        (folders(["a b"] * 6, acme=["a b"] * 6, zeta=["a b"] * 6), "Too close to call"),
        (folders(["a b", "c"], acme=["a b", "d"], zeta=["a"]), "zeta: 1 missing transcript"),
        (folders(["a b c"] * 6, Words=["a b"] * 6, **{f"v run {n}": ["a c"] * 6 for n in (1, 2)}), "v run 1, v run 2"),
        (folders(["a b c", "a"] * 3, **{f"v{n}": ["a" + " b" * n] * 6 for n in range(12)}), "the 8 best vendors"),
    ],
)
def test_odd_evaluations_get_a_report(project, headline):
    text = Page(report(replace(project, language="en"))).text
    assert headline in text
    assert not re.search(r"\b(nan|inf|None)\b(?!\.)", text)


def score(capsys, *arguments):
    assert main(["score", *map(str, arguments), "--json"]) == 0
    return json.loads(capsys.readouterr().out)["systems"]


def test_the_printed_command_gives_the_same_numbers(tmp_path, capsys):
    for name, text in {"the truth.txt": "Um, five cats", "it's.txt": "5 hats", "b.txt": "um five cats"}.items():
        (tmp_path / name).write_text(text)
    given = ["--reference", tmp_path / "the truth.txt", "--rules", "basic", "--language", "en"]
    given += ["--system", f"a & b={tmp_path}/it's.txt", "--system", f"c={tmp_path}/b.txt"]
    first = score(capsys, *given, "--report", tmp_path / "out.html", "--no-text")
    (command,) = [text for text in Page((tmp_path / "out.html").read_text()).texts if text.startswith("werlens score")]
    assert "--report" not in command
    assert score(capsys, *shlex.split(command)[2:]) == first
    assert first["a & b"]["errors"] == 3


def test_a_saved_file_brings_its_rules_and_options_to_the_command_line(tmp_path, capsys):
    project = folders(["A b", "c"], acme=["a b", "d"], zeta=["A b"]).with_setting("options", {"common_only": True})
    path = tmp_path / "calls.werlens"
    path.write_bytes(store.dumps(replace(project, rules=Rules.of("none"))))
    assert [row["wer"] for row in score(capsys, path).values()] == [0.5, 0]
    assert [row["wer"] for row in score(capsys, path, "--rules", "basic").values()] == [0, 0]
    assert main(["score", str(path), "--system", f"more={path}"]) == 2


def test_the_report_never_overwrites_an_input(tmp_path):
    with pytest.raises(SystemExit, match="2"):
        main(["score", str(tmp_path), "--report", str(tmp_path / "calls.csv")])
