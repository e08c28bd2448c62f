"""Load what the first ranking and the pages need while the first visitor is still choosing files."""

from functools import cache
from importlib import import_module
from threading import Thread

from wer_core import evaluate

_SENTENCE = "Dr. Lee didn't pay the $25 on the first of May, so please call the health care office again."


@cache
def start(*pages: str) -> None:
    Thread(target=_load, args=pages, daemon=True).start()


def _load(*pages: str) -> None:
    heard = "doctor lee did not pay the twenty six dollars on the 1st of may so please call the healthcare office"
    evaluate({"1": _SENTENCE, "2": _SENTENCE}, {"a": {"1": heard}, "b": {"2": heard}}).compare()
    for page in (*pages, "compare.overview"):
        import_module(f"pages.{page}")
