"""cpWER beside meeteval, on the one system of Eval-10 that has speakers."""

from functools import partial

from benchmarks.data import eval10_folder
from benchmarks.harness import duration, print_table, seconds
from wer_core import evaluate, intake
from wer_core.analysis.speakers.cpwer import cpwer


def by_speaker(transcript):
    """Each speaker's words joined, which is the quickest form that meeteval takes."""
    spans, speech = transcript.words or transcript.segments, {}
    for begin, stop, speaker in zip(spans.begin, spans.stop, spans.speaker, strict=True):
        speech.setdefault(speaker, []).append(transcript.text[begin:stop])
    return {speaker: " ".join(words) for speaker, words in speech.items()}


def main():
    from meeteval.wer import cp_word_error_rate

    corpus = intake.understand(*intake.from_paths(eval10_folder())).corpus
    said, heard = corpus.reference.details, corpus.systems["amazon"].details
    pairs = [(by_speaker(said[name]), by_speaker(heard[name])) for name in said]
    peer_cpwer = partial(cp_word_error_rate, reference_sort=False, hypothesis_sort=False)
    peer_cpwer({"a": "warm"}, {"a": "up"})  # its first call imports SciPy
    rates = []
    peer = seconds(lambda: rates.append(sum(peer_cpwer(*pair) for pair in pairs).error_rate))
    ours = seconds(lambda: rates.append(cpwer(evaluate(said, {"amazon": heard}, rules="none"))["amazon"]))
    print_table(
        ["Work", "meeteval", "WER Lens", "Ratio", "cpWER by each"],
        [
            [
                "Eval-10, Amazon, `none`: cpWER from text",
                duration(peer),
                duration(ours),
                f"{peer / ours:.1f}x",
                " and ".join(f"{rate:.4%}" for rate in rates),
            ]
        ],
    )


if __name__ == "__main__":
    main()
