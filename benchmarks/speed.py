"""The library beside its peers. Every run is a new process, so that no cache is warm; imports are not timed."""

import multiprocessing
from concurrent.futures import ProcessPoolExecutor
from statistics import median

import jiwer
import werx

import wer_core
from benchmarks import data
from benchmarks.harness import duration, print_table, seconds
from benchmarks.peer import EnglishTextNormalizer, usual_script

RUNS = 5
LOOPS = 2000


def full_job(references, systems, rules="standard"):
    evaluation = wer_core.evaluate(references, systems, rules=rules)
    return evaluation.summary, evaluation.errors


def six_vendors():
    references, systems = data.eval10()
    return references, {name: texts for name, texts in systems.items() if name != "kaldi-librispeech"}


def utterances():
    return data.generated(100_000, seed=11)


def pairs():
    references, systems = utterances()
    return list(references.values()), list(systems["vendor1"].values())


def raw_job(references, systems):
    return full_job(references, systems, "none")


def raw_script(references, systems):
    usual_script(references, systems, normalize=False)


def raw_counts(references, hypotheses):
    return wer_core.score(references, hypotheses, "none")


def werx_rate(references, hypotheses):
    return werx.wer(references, hypotheses)


def score_loop(references, hypotheses):
    return [wer_core.score(*pair).wer for pair in zip(references[:LOOPS], hypotheses[:LOOPS], strict=True)]


def script_loop(references, hypotheses):
    clean = EnglishTextNormalizer()
    return [jiwer.wer(*map(clean, pair)) for pair in zip(references[:LOOPS], hypotheses[:LOOPS], strict=True)]


# The work, its input, our way, the peer's name and way, and the least speed-up that we aim for.
ROWS = [
    ("Eval-10, 7 systems, `standard`: WER, CER, errors", data.eval10, full_job, "usual script", usual_script, 10),
    ("100,000 utterances, the same work", utterances, full_job, "usual script", usual_script, 10),
    ("Eval-10, 6 vendors, `none`, the same work", six_vendors, raw_job, "jiwer", raw_script, 4),
    ("Eval-10, 7 systems, `standard`", data.eval10, full_job, "`none`", raw_job, 0.5),
    ("100,000 utterances, `none`: WER, S, D, I", pairs, raw_counts, "werx", werx_rate, 1),
    (f"One short pair, {LOOPS:,} times", pairs, score_loop, "usual script, WER only", script_loop, 0.5),
]


def _time(load, work):
    inputs = load()
    return seconds(lambda: work(*inputs))


def cold(load, work):
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        return pool.submit(_time, load, work).result()


def measure(name, load, ours, peer_name, peer, target):
    runs = 3 * RUNS if peer is werx_rate else RUNS  # a short run varies more
    # In turns, so that a slow spell of the machine falls on both.
    mine, theirs = map(median, zip(*((cold(load, ours), cold(load, peer)) for _ in range(runs)), strict=True))
    return name, duration(mine), peer_name, duration(theirs), f"{theirs / mine:.2f}x", f"{target}x"


def main():
    print_table(["Work", "WER Lens", "Peer", "Peer's time", "Speed-up", "Target"], (measure(*row) for row in ROWS))


if __name__ == "__main__":
    main()
