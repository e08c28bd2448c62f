"""The reference and the vendors: how each one paired, and renaming or removing it."""

from __future__ import annotations

from functools import partial

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from pages.common import state
from pages.common.kinds import system_kinds
from pages.common.text import plain
from pages.upload import corrections
from wer_core.intake import Intake, Plan
from wer_core.intake.pairing import Side
from wer_core.render.theme import NEUTRAL, vendor_colours
from wer_core.wording import listing, plural


def show(found: Intake) -> None:
    plan = found.plan
    colours = vendor_colours(state.pipeline().kinds(state.project()).systems) if found.corpus else {}
    with st.container(gap="xsmall"):
        with _row():
            st.markdown(":material/verified:", width=20)
            st.selectbox(
                "Reference",
                [label for label in found.sides if label not in plan.removed],
                placeholder="Choose the reference",
                label_visibility="collapsed",
                width=210,
                **corrections.bound("reference", found.reference, partial(corrections.change, Plan.with_reference)),
            )
            if found.reference:
                side = found.sides[found.reference]
                _account(
                    found,
                    side,
                    "**The reference**" + f", {plural(side.recordings, 'recording')}" * bool(side.recordings),
                )
        for label, side in found.sides.items():
            if label != found.reference:
                _vendor(found, side, colours.get(side.name, NEUTRAL), label in plan.removed)
    if plan.matches:
        count = sum(map(len, plan.matches.values()))
        with st.container(horizontal=True, vertical_alignment="center"):
            st.caption(f"You paired {plural(count, 'transcript')} by hand.", width="content")
            st.button("Unpair", type="tertiary", on_click=partial(corrections.change, Plan.changed, matches={}))
    system_kinds()


def _row() -> DeltaGenerator:
    """Never wrapped: in a narrow window, Remove would stand beside the next vendor."""
    return st.container(horizontal=True, vertical_alignment="center", wrap=False)


def _vendor(found: Intake, side: Side, colour: str, is_removed: bool) -> None:
    with _row():
        st.html(f'<span class="vendor-dot" style="background:{colour}"></span>', width=20)
        st.text_input(
            plain(f"Name of {side.label}"),
            label_visibility="collapsed",
            disabled=is_removed,
            width=210,
            **corrections.bound(
                f"name_{side.label}", side.name, partial(corrections.change, Plan.with_name, side.label)
            ),
        )
        _account(found, side, "Removed" if is_removed else _status(found, side))
        st.button(
            "Restore" if is_removed else "Remove",
            key=f"remove_{side.label}_{is_removed}",
            type="tertiary",
            on_click=corrections.change,
            args=(_with_removed, side.label, not is_removed),
        )


def _status(found: Intake, side: Side) -> str:
    if found.question or (found.reference is None and found.corpus is None):
        return "Waiting for your answer" if found.question else "Waiting for the reference"
    badges = [f"{side.recordings:,} of {side.recordings + side.missing:,} paired" if side.recordings else "None paired"]
    counts = {
        "failed": len(side.failures),
        "missing": side.missing - len(side.failures) if side.recordings else 0,
        "without reference": len(side.unmatched),
    }
    return " ".join(badges + [f":orange-badge[{count:,} {what}]" for what, count in counts.items() if count])


def _account(found: Intake, side: Side, status: str) -> None:
    readings = (found.readings[path] for path in side.paths)
    formats = list(dict.fromkeys(reading.format for reading in readings if not reading.failure))
    source = " · ".join(filter(None, [listing(formats, 3), plural(len(side.paths), "file")]))
    st.markdown(f"{status} &nbsp; :small[:gray[{plain(source)}]]", width="stretch")


def _with_removed(plan: Plan, label: str, is_removed: bool) -> Plan:
    return plan.changed(removed=[other for other in plan.removed if other != label] + [label] * is_removed)
