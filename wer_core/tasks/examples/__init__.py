"""A small invented example for each scorecard. Each folder here is laid out as a user would upload it."""

from __future__ import annotations

from pathlib import Path

from wer_core import formats
from wer_core.analysis.scorecards import SCORECARDS
from wer_core.project import Project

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


def example(name: str) -> Project:
    return Project(
        f"{SCORECARDS[name].title} (invented example)",
        formats.load(Path(__file__).with_name(name)),
        language="en",
        settings={"tasks": {"scorecard": name}, "notes": {"references": NOTE}},
    )
