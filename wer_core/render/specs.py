"""From an Altair chart to the specification that Vega draws, in a page or in the report."""

from __future__ import annotations

import json
import re
from typing import Any

# Vega keeps labels as keys of JavaScript objects, and fails on those that every object inherits.
_INHERITED = re.compile(
    r'(?<!\\)"(constructor|toString|toLocaleString|valueOf|hasOwnProperty|isPrototypeOf|propertyIsEnumerable|__\w+__)"'
)
_INVISIBLE = "\u2060"


def spec_of(chart: Any) -> dict[str, Any]:
    """Not validated, which would take longer than the rest of a page change. The tests validate the charts."""
    spec: dict[str, Any] = json.loads(_INHERITED.sub(rf'"\1{_INVISIBLE}"', json.dumps(chart.to_dict(validate=False))))
    return spec


def as_written(value: Any) -> Any:
    """A value that a click on a chart gave back."""
    return value.removesuffix(_INVISIBLE) if isinstance(value, str) else value
