"""Numbers, amounts, names and the user's own terms."""

from __future__ import annotations

import pandas as pd
import streamlit as st

from pages.common import state
from pages.common.columns import number_column
from pages.common.text import plain
from pages.errors.clicks import HINT, clicked_cell, open_places
from pages.errors.measures import choose_measure
from wer_core import Evaluation, InputError, Options
from wer_core.amendments.term_lists import distinct_terms, format_terms, parse_terms, read_terms
from wer_core.analysis.key_words.entities import (
    BUILT_IN,
    entities_sentence,
    entity_occurrences,
    entity_scores,
    spoken_classes,
    spurious_entities,
)
from wer_core.analysis.key_words.missed_terms import term_table, unspoken_terms
from wer_core.analysis.key_words.names import name_sources
from wer_core.analysis.vendors.ranking import ranked_systems
from wer_core.wording import listing, plural

_EXAMPLE = "Drugs:\nMetformin\nInsulin glargine\n\nProducts:\nAcme Cloud"


def show(results: Evaluation) -> None:
    classes = spoken_classes(results)
    with st.container(horizontal=True, vertical_alignment="center"):
        st.markdown(f"**{plain(entities_sentence(results))}**", width="stretch")
        count = len(results.options.terms)
        if st.button(f"Your terms ({count:,})" if count else "Add your own terms", icon=":material/edit_note:"):
            _edit_terms(results)
    st.caption(f"A name, number or term is right only if all of its words are. {plain(name_sources(results))}")
    if unspoken := unspoken_terms(results):
        absent = plural(len(unspoken), "of your terms is", "of your terms are")
        st.caption(f"{absent} in no reference: {plain(listing(unspoken))}.")
    if not classes:
        return
    _scores(results, classes)
    _terms(results, classes)


def _scores(results: Evaluation, classes: list[str]) -> None:
    scores, measure = entity_scores(results), choose_measure("entity_measure", "recall")
    rates = scores.pivot(index="class", columns="system", values=measure).loc[classes, ranked_systems(results)]
    table = pd.DataFrame({"class": classes, "said": scores.groupby("class")["expected"].max()[classes].to_numpy()})
    columns = {"class": "Kind", "said": number_column("Times said")}
    if cell := clicked_cell(f"entities_{measure}", table, columns, 100 * rates, "%.1f%%"):
        name, found = classes[cell.row], entity_occurrences(results)
        if measure == "precision" and cell.system:
            open_places(f"{name} written but not said", spurious_entities(results, cell.system, name), cell.system)
        else:
            open_places(f"{name} missed", found[(found["class"] == name) & ~found["is_right"]], cell.system)


def _terms(results: Evaluation, classes: list[str]) -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        st.subheader("One by one", anchor=False)
        first = "Names" if classes[0] in BUILT_IN and "Names" in classes else classes[0]
        name = st.selectbox("Kind", classes, classes.index(first), label_visibility="collapsed", width=220)
    st.caption("How often each vendor got it right, most missed first, and what vendors wrote instead.")
    described, recall = term_table(results, name)
    columns = {
        "written": st.column_config.TextColumn("Said", width=170),
        "said": number_column("Times"),
        "heard_as": st.column_config.TextColumn("Heard as", width=380),
    }
    if cell := clicked_cell(f"terms_{name}", described, columns, 100 * recall[ranked_systems(results)], "%.0f%%"):
        term, found = described.index[cell.row], entity_occurrences(results)
        found = found[(found["class"] == name) & (found["entity"] == term)]
        open_places(f"“{term}”", found.sort_values("is_right", kind="stable"), cell.system)
    st.caption(HINT)


@st.dialog("Your terms", icon=":material/edit_note:")
def _edit_terms(results: Evaluation) -> None:
    typed = Options.of(state.setting("options", {})).terms
    text = st.text_area(
        "A term per line. A line that ends in a colon names the class of those below it.",
        format_terms(typed),
        height=240,
        placeholder=_EXAMPLE,
    )
    files = st.file_uploader(
        "Or add lists: text, CSV or Excel, with an optional class column", accept_multiple_files=True
    )
    if dropped := len(results.options.terms) - len(typed):
        st.caption(f"{plural(dropped, 'more term')} came with your uploaded files.")
    if st.button("Use these terms", type="primary"):
        try:
            terms = [*parse_terms(text), *(term for file in files for term in read_terms(file.name, file.getvalue()))]
            state.set_options(terms=[list(term) for term in distinct_terms(terms)])
        except InputError as problem:
            st.error(plain(problem), icon=":material/error:")
        else:
            st.rerun()
