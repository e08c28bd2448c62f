"""Compare: the answer, the ranking, and then the detail. A tab runs only while it is open."""

from __future__ import annotations

from importlib import import_module
from weakref import WeakSet

import streamlit as st

from pages.common import state
from pages.common.answer import answer
from pages.common.navigation import link
from pages.common.text import plain
from pages.common.widgets import results_page
from wer_core import Evaluation
from wer_core.analysis.key_words.safety import safety_note
from wer_core.analysis.vendors.ranking import ranking
from wer_core.analysis.vendors.verdict import verdict
from wer_core.pipeline import Recent
from wer_core.render.figures import slower_figures
from wer_core.render.ranking_html import ranking_html
from wer_core.results import remembered

# Modules of this package, imported when opened: the ranking is on screen before the chart library has loaded.
TABS = {
    "Overview": "overview",
    "Head to head": "head_to_head",
    "Recordings": "recordings",
    "Cost and effort": "cost",
    "All measures": "measures",
}


def show() -> None:
    results = results_page("Compare")
    _verdict(results)
    table, safety = st.empty(), st.container()
    # CER and critical errors take longer than WER, so the first drawing goes without them.
    complete: WeakSet[Evaluation] = state.kept("complete_rankings", WeakSet)
    is_complete = results in complete
    table.html(_ranking(results, is_complete))
    _terms(results)
    with st.container(horizontal=True):
        link("conditions", "Does this hold under every condition?", ":material/category:")
        link("inspect", "See each error in context", ":material/manage_search:")

    tabs = st.tabs(list(TABS), key="view", bind="query-params")
    for tab, module in zip(tabs, TABS.values(), strict=True):
        if tab.open:
            with tab:
                import_module(f"{__name__}.{module}").show(results)

    if not is_complete:
        table.html(_ranking(results, True))
        complete.add(results)
    if note := safety_note(results):
        safety.warning(plain(note), icon=":material/health_and_safety:")


def _verdict(results: Evaluation) -> None:
    found = verdict(results)
    answer(found.headline, found.details, found.basis)
    cautions = st.container()
    if found.cautions:
        cautions.warning(plain(" ".join(found.cautions)), icon=":material/warning:")


@remembered
def _rankings(results: Evaluation) -> Recent[str]:
    return Recent()


def _ranking(results: Evaluation, is_complete: bool) -> str:
    target, offers = state.setting("target"), state.setting("offers", {})
    return _rankings(results).get(
        (target, offers, is_complete),
        lambda: ranking_html(results, target, offers, slower_figures(results) if is_complete else None),
    )


def _terms(results: Evaluation) -> None:
    words = ranking(results).reference_words.iloc[0]
    st.caption(
        f"**WER**, the word error rate, is the substituted, deleted and inserted words divided by the {words:,.0f} "
        "words of the reference. Lower is better. **CER** is the same for characters. **Critical** counts errors in "
        "numbers, names, dates and negations per 1,000 words. **Failed** counts recordings with no transcript."
    )
