"""The dashboard's entry point and navigation."""

import streamlit as st

from pages.common import visitor, warm_up
from pages.common.examples import offers_tasks
from pages.common.navigation import Entry, navigate

PAGES = (
    Entry("upload", "Upload", "upload_file"),
    Entry("rules", "Rules", "tune"),
    Entry("compare", "Compare", "leaderboard"),
    Entry("conditions", "Conditions", "category"),
    Entry("errors", "Errors", "report"),
    Entry("tasks", "Tasks", "checklist", is_offered=offers_tasks),
    Entry("inspect", "Inspect", "manage_search"),
    Entry("report", "Report", "description"),
)


def main() -> None:
    navigate(PAGES)
    warm_up.start(*(page.name for page in PAGES))


# With a script as the entry point, a first request to a deep link would run that page without this file.
app = st.App(main, middleware=[visitor.MIDDLEWARE])
