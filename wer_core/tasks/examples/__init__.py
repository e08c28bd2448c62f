"""A small invented example for each scorecard. Each folder here is laid out as a user would upload it."""

from __future__ import annotations

from pathlib import Path

from wer_core import formats
from wer_core.analysis.documents.review import item_key
from wer_core.project import EXAMPLE, Project
from wer_core.tasks.scorecards import SCORECARDS

NOTE = "Invented example: the speech, the people, the vendors and their output were all made up."

ABOUT = {
    "transcription": "A support call: who said what?",
    "dictation": "A legal letter: are the parties and amounts right?",
    "subtitles": "A baking show: on time, and easy to read?",
    "live": "A station announcement: quick, or steady?",
    "medical": "A consultation note with a wrong dose and side.",
    "meeting": "Minutes that credit the wrong colleague.",
    "drafting": "A dictated email and its checklist.",
}

# The drafting example's checklist comes ticked, as its scorecard would be blank otherwise.
_TICKS = {
    ("Alder", "Keep it polite and short"): "followed",
    ("Alder", "Do not mention the price"): "followed",
    ("Birch", "Keep it polite and short"): "followed",
    ("Birch", "Do not mention the price"): "not_followed",
}


def example(name: str) -> Project:
    files = formats.load(Path(__file__).with_name(name))
    verdicts = {
        item_key("order-email", files[f"{system}/order-email.txt"].decode(), "instruction", instruction): verdict
        for (system, instruction), verdict in _TICKS.items()
        if name == "drafting"
    }
    settings = {"tasks": {"scorecard": name}, "notes": {"references": NOTE}, "verdicts": verdicts, EXAMPLE: True}
    return Project(f"{SCORECARDS[name].title} (invented example)", files, language="en", settings=settings)
