"""The cues of TTML and DFXP.

pysubs2 passes over nested divisions and DFXP's namespace without a word, and fails on `dur`, frames and ticks.
"""

from __future__ import annotations

import html
import math
import re
from collections.abc import Iterator, Mapping

from wer_core.formats import xml_files
from wer_core.formats.pieces import Piece
from wer_core.formats.values import clock, number
from wer_core.formats.xml_files import Element, attributes, name_of
from wer_core.problems import InputError

_OFFSET = re.compile(r"(\d+(?:\.\d+)?)(h|ms|m|s|f|t|)")
_CLOCK = re.compile(r"((?:\d+:)?\d+:\d+(?:[.,]\d+)?)(?:[:;](\d+)(?:\.\d+)?)?")
_RUBY_TEXT = ("text", "textContainer", "delimiter")  # a reading aid above the words


def cues(text: str) -> list[Piece]:
    root = xml_files.parse(text)
    languages = {attributes(part).get("lang") for part in root.iter("{*}div") if "".join(part.itertext()).strip()}
    if len(languages - {None}) > 1:
        raise InputError(f"it has a track for each of {', '.join(sorted(filter(None, languages)))}. Save one alone.")
    document = _Document(root)
    return [cue for body in root.iterfind("{*}body") for cue in document.cues(body, Piece("", 0.0))]


class _Document:
    def __init__(self, root: Element) -> None:
        self._units = _units(attributes(root))
        self._names = {
            attributes(agent).get("id"): (agent.findtext("{*}name") or "").strip() for agent in root.iter("{*}agent")
        }
        styles = map(attributes, root.iter("{*}style"))
        self._ruby_styles = {style.get("id") for style in styles if style.get("ruby") in _RUBY_TEXT}

    def cues(self, element: Element, parent: Piece) -> Iterator[Piece]:
        """Times count from the parent's start or, in a sequence, from the end of the element before."""
        own = self._placed(element, parent)
        if name_of(element) == "p":
            if not {"begin", "end", "dur"} & set(element.keys()) and (timed := element.findall("{*}span[@begin]")):
                own = own._replace(start=self._placed(timed[0], own).start, end=self._placed(timed[-1], own).end)
            yield own._replace(text=self._text(element))
            return
        for child in element.iterchildren("{*}div", "{*}p"):
            found = list(self.cues(child, own))
            yield from found
            if found and element.get("timeContainer") == "seq":
                own = own._replace(start=found[-1].end)

    def _placed(self, element: Element, parent: Piece) -> Piece:
        found = attributes(element)
        start = parent.start + self._seconds(found.get("begin", "0"))
        end = parent.start + self._seconds(found["end"]) if "end" in found else parent.end
        if "dur" in found and "end" not in found:
            end = start + self._seconds(found["dur"])
        agent = found.get("agent", "")
        return Piece("", start, end, self._names.get(agent) or agent or parent.speaker)

    def _seconds(self, time: str) -> float:
        if found := _OFFSET.fullmatch(time.strip()):
            return float(found[1]) * self._units[found[2] or "s"]
        if found := _CLOCK.fullmatch(time.strip()):
            return clock(found[1]) + float(found[2] or 0) * self._units["f"]
        raise InputError(f"a cue's time cannot be read: “{time[:60]}”.")

    def _text(self, element: Element) -> str:
        """Escaped, as the text of other subtitles is."""
        parts = [_flowing(element.text)]
        for child in element:
            found = attributes(child)
            is_ruby = found.get("ruby") in _RUBY_TEXT or not self._ruby_styles.isdisjoint(
                found.get("style", "").split()
            )
            if name_of(child) == "br":
                parts.append("\n")
            elif name_of(child) == "span" and not is_ruby:
                parts.append(self._text(child))
            parts.append(_flowing(child.tail))
        return "".join(parts)


def _flowing(text: str | None) -> str:
    return html.escape(text or "", quote=False).replace("\n", " ")


def _units(root: Mapping[str, str]) -> dict[str, float]:
    """Seconds per unit."""
    times, _, by = root.get("frameRateMultiplier", "1 1").partition(" ")
    frame = _ratio(number(by), number(root.get("frameRate", 30)) * number(times))
    tick = _ratio(1, number(root["tickRate"])) if "tickRate" in root else frame if "frameRate" in root else 1
    return {"h": 3600, "m": 60, "s": 1, "ms": 0.001, "f": frame, "t": tick}


def _ratio(amount: float, by: float) -> float:
    return amount / by if by else math.nan
