"""The commonest errors, their kinds, who shares them, and a vocabulary to give a vendor."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

import numpy as np
import streamlit as st

from pages.common.columns import number_column
from pages.errors.clicks import clicked_cell, clicked_mark, commonest_errors, open_places
from wer_core import Evaluation
from wer_core.analysis.errors.confusions import errors_of_type
from wer_core.analysis.errors.kinds import ERROR_KINDS, KINDS_MEANING, error_kinds
from wer_core.analysis.errors.shared import SHARING, SHARING_MEANING, sharing
from wer_core.analysis.key_words.missed_terms import custom_vocabulary, occurrences_of
from wer_core.analysis.vendors.ranking import ranked_systems, ranking
from wer_core.arrays import Ints
from wer_core.render.error_charts import kinds_chart, sharing_chart
from wer_core.render.spreadsheets import to_csv

TYPES = {"substitution": "Substituted", "deletion": "Deleted", "insertion": "Inserted"}


def show(results: Evaluation) -> None:
    if not results.matrix("errors").any():
        st.success("No vendor made any error.", icon=":material/check_circle:")
        return
    _commonest(results)
    panels = st.columns(2, gap="medium") if len(ranking(results)) > 1 else [st.container()]
    with panels[0]:
        st.subheader("Kinds of error", anchor=False)
        mark = clicked_mark(results, kinds_chart, alt="Kinds of error by vendor")
        _open(results, mark, ERROR_KINDS, error_kinds(results))
        st.caption(KINDS_MEANING)
    for panel in panels[1:]:
        with panel:
            st.subheader("Who else gets it wrong", anchor=False)
            mark = clicked_mark(results, sharing_chart, alt="Errors by how many vendors share them")
            _open(results, mark, SHARING, sharing(results))
            st.caption(SHARING_MEANING)
    _vocabulary(results)


def _commonest(results: Evaluation) -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        st.subheader("Commonest errors", anchor=False)
        kind = st.segmented_control(
            "Type",
            TYPES,
            default="substitution",
            required=True,
            format_func=TYPES.__getitem__,
            key="confusion_type",
            label_visibility="collapsed",
            persist_state="session",
        )
        as_phrases = st.toggle(
            "Phrases", key="confusion_phrases", help="Two to six wrong words in a row.", persist_state="session"
        )
    commonest_errors(results, errors_of_type, kind, as_phrases)


def _open(results: Evaluation, mark: tuple[str, str] | None, names: Sequence[str], labels: Mapping[str, Ints]) -> None:
    if mark:
        system, name = mark
        is_chosen = np.concatenate(list(labels.values())) == names.index(name)
        open_places(f"Errors: {name}", results.errors[is_chosen], system)


def _vocabulary(results: Evaluation) -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        st.subheader("Custom vocabulary", anchor=False)
        system = st.selectbox(
            "Vendor",
            ranked_systems(results),
            key="vocabulary_of",
            label_visibility="collapsed",
            width=220,
            persist_state="session",
        )
        table = custom_vocabulary(results, system)
        for label, suffix, write in (
            ("Word list", "txt", lambda: "".join(f"{term}\n" for term in table["term"])),
            ("CSV", "csv", lambda: to_csv(table[["term", "said", "missed"]])),
        ):
            name = f"custom-vocabulary.{suffix}"
            st.download_button(label, write, name, icon=":material/download:", on_click="ignore", disabled=table.empty)
    st.caption(
        "The names and terms that this vendor keeps missing. Most vendors accept such a list. It is drawn from these "
        "recordings, so measure the gain on others."
    )
    columns = {"term": "Term", "said": number_column("Times said"), "missed": number_column("Times missed")}
    if len(table) and (cell := clicked_cell(f"vocabulary_{system}", table, columns)):
        term = table["term"].iloc[cell.row]
        open_places(f"“{term}”", occurrences_of(results, system, term), system)
