"""Users' text in Streamlit's labels, captions and alerts, which are all Markdown."""

import re

_PUNCTUATION = re.compile(r"[!-/:-@\[-`{-~]")
# Emoji codes, arrows and bare links are found after escapes are resolved, so an invisible joiner breaks them up.
_SHORTCUTS = re.compile(r":(?=[^\s\d]|\S*:)|www(?=\.)|@|<(?=[-=])|-(?=[->])|[>~](?==)", re.IGNORECASE)


def plain(text: object) -> str:
    """Markdown that shows exactly this text."""
    broken = _SHORTCUTS.sub("\\g<0>\u2060", str(text))
    return "  \n".join(_PUNCTUATION.sub(r"\\\g<0>", line.strip()) for line in broken.splitlines())
