"""Every measure and every pairwise test, as tables."""

from __future__ import annotations

import streamlit as st

from pages.common.columns import number_column, percent_column
from wer_core import Evaluation
from wer_core.analysis.vendors.ranking import ranked_systems
from wer_core.analysis.vendors.verdict import METHOD
from wer_core.render.figures import RATES, comparison_table

_COUNTS = {
    "hits": "Correct",
    "substitutions": "Substituted",
    "deletions": "Deleted",
    "insertions": "Inserted",
    "reference_words": "Words",
    "missing": "Failed",
}


def show(results: Evaluation) -> None:
    table = results.word_measures.loc[ranked_systems(results), [*RATES, *_COUNTS]]
    table[list(RATES)] *= 100
    columns = {
        "system": st.column_config.TextColumn("Vendor", pinned=True),
        **{name: percent_column(title, 2, help=meaning) for name, (title, meaning) in RATES.items()},
        **{name: number_column(title) for name, title in _COUNTS.items()},
    }
    st.dataframe(table.reset_index(), hide_index=True, column_config=columns, placeholder="n/a")
    st.caption("  \n".join(f"**{title}**: {meaning}." for title, meaning in RATES.values()))

    pairs = comparison_table(results)
    if not pairs.empty:
        st.subheader("Every pair", anchor=False)
        st.caption(
            "The p-value is how often vendors that are really equal would show so large a gap. Under 0.05 the lead "
            "counts as real. Gaps are in percentage points."
        )
        st.dataframe(pairs, hide_index=True)
    st.caption(METHOD)
