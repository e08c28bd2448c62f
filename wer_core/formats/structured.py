"""Text with a structure that no reader knows. It is refused by name, or its markup would be scored as speech."""

from __future__ import annotations

import re

from wer_core.formats.source import Source
from wer_core.formats.xml_files import root_name
from wer_core.problems import InputError
from wer_core.rules.tags import find_tags

_AS_SUBTITLES = "Save it as SRT or WebVTT"
_AS_TEXT = "Export it as text, JSON, SRT or WebVTT"
_AS_JSON = "Save the reply as JSON"
_AS_TABLE = "Add a first row that names the columns, such as speaker, start, end and text"
_YAML = f"YAML. {_AS_JSON}, or the speech as plain text"
_LYRICS = f"LRC lyrics. {_AS_SUBTITLES}"
_HTK = "HTK or TIMIT labels. Save it as ctm, or the words as plain text"
_FRAMES = r"\d\d:\d\d:\d\d[:;]\d\d"
_SECONDS = r"(?:\d+:)*\d+[.,]\d+"
_LRC_TIME = r"\d+:\d\d[.:]\d+"
_KEYS = (
    "text|transcript|start|end|start_time|end_time|words?|segments|results|alternatives|confidence|speaker|language|id"
)

# By how the file starts.
_OPENINGS = {
    "Scenarist_SCC": f"Scenarist SCC captions. {_AS_SUBTITLES}",
    "File Format=MacCaption": f"MacCaption captions. {_AS_SUBTITLES}",
    r"\{QTtext\}": f"QuickTime text. {_AS_SUBTITLES}",
    r"\[INFORMATION\]\n\[": f"SubViewer subtitles. {_AS_SUBTITLES}",
    r"\[(?:Events|V4\+? Styles)\]\n": f"ASS subtitles without their [Script Info] header. {_AS_SUBTITLES}",
    r"\[\d+\]\[\d+\]": f"MPL2 subtitles. {_AS_SUBTITLES}",
    "# VobSub index": f"the index of subtitles that are pictures. {_AS_SUBTITLES}",
    "#EXTM3U": "a playlist, not a transcript. Download the subtitles that it lists",
    r"\[(?:ar|ti|al|au|by|re|ve|id|length|offset):.*\]\n": _LYRICS,
    rf"(?:.*\n){{0,20}}?\[{_LRC_TIME}\](?:\[{_LRC_TIME}\]|.*<{_LRC_TIME}>)": _LYRICS,
    '(?:File type = )?"ooTextFile|"Praat chronological': "a Praat file, but no plain TextGrid. Save a TextGrid as text",
    "#!MLF!#": "an HTK label file. Save it as trn or ctm",
    r"\d+ (?P<end>\d{3,}) \S+.*\n(?P=end) \d+ \S": _HTK,
    r"# (?:sent_id|newdoc|global\.columns|text =)": "CoNLL-U. Save the sentences as plain text",
    r"(?:\w+: \S.*\n){0,10}(?:[a-z_]+:? \{\n)+[a-z_]+: \S": f"protobuf text, as a printed reply is. {_AS_JSON}",
    r"\[?[A-Z]\w+\((?:\w+=|\n\w+=)": f"a printed Python object. {_AS_JSON}",
    "%YAML": _YAML,
    r"\[[\w. -]+\]\n[\w.-]+ ?= ?\S": "settings in INI or TOML form, not a transcript. Save the speech as plain text",
    r"\\documentclass": "LaTeX. Save the speech as plain text",
    r"(?:[\w-]+: .*\n){0,10}MIME-Version:": f"an e-mail or a saved web page. {_AS_TEXT}",
}
_KINDS = {f"kind{number}": kind for number, kind in enumerate(_OPENINGS.values())}
_OPENING = re.compile("|".join(f"(?P<{group}>{opening})" for group, opening in zip(_KINDS, _OPENINGS, strict=True)))
_SUFFIXES = {".yaml": _YAML, ".yml": _YAML, ".phn": _HTK, ".pbtxt": f"protobuf text. {_AS_JSON}"}
_XML_ROOTS = {
    "html": "a web page",
    "trans": "a Transcriber file",
    "basic-transcription": "an EXMARaLDA file",
    "tei": "TEI XML",
    "transcript": "a transcript in XML",
    "timedtext": "YouTube's XML captions",
    "speak": "SSML",
}
_XML_OPENING = re.compile(r"<(?:\?xml|!doctype|html|error|[\w:.-]+\s+[\w:.-]+=\")", re.IGNORECASE)
_YAML_KEY = re.compile(rf"(?:- )?({_KEYS}):(?: |$)")
_FRAME_CUE = re.compile(rf"(?:\d+:?\s+)?{_FRAMES}\s*[\s,-]\s*{_FRAMES}")
_TIME_PAIR = re.compile(r'[\t;,]"?\d')  # a quick look before the full one
_TIMED_CELLS = re.compile(rf'(?:^|[\t;])(?:"?{_SECONDS}"?[\t;]){{2}}|(?:^|,)(?:"?[\d:]+\.\d+"?,){{2}}')


def refuse(source: Source) -> None:
    if source.head and (kind := _kind(source)):
        raise InputError(f"it is {kind}.")


def _kind(source: Source) -> str | None:
    top = source.head[:30]
    opening = "\n".join(line[:300] for line in top) + "\n"
    if found := _OPENING.match(opening):
        return _KINDS[str(found.lastgroup)]
    if top[0].startswith("<") and (kind := _xml(source)):
        return f"{kind}. {_AS_TEXT}"
    if source.suffix in _SUFFIXES:
        return _SUFFIXES[source.suffix]
    if _TIME_PAIR.search(opening) and sum(1 for line in top if _TIMED_CELLS.search(line)) >= len(top) / 2:
        return f"a table of times without a header, as ELAN exports it. {_AS_TABLE}"
    if not (marked := [line for line in top if ":" in line]):
        return None
    keys = [found[1] for found in map(_YAML_KEY.match, marked) if found]
    if {"text", "transcript", "word"} & set(keys) and len(keys) > 1 and len(marked) > len(top) / 2:
        return _YAML
    if sum(1 for line in marked if _FRAME_CUE.match(line)) >= max(len(top) / 6, 1):
        return f"subtitles timed in frames, as from Spruce, Avid or Premiere. {_AS_SUBTITLES}"
    return None


def _xml(source: Source) -> str | None:
    """Speech may open with a tag too, such as <unk>, but is not wrapped in one."""
    root = root_name(source.text)
    is_known = root.lower() in _XML_ROOTS or source.suffix == ".xml" or _XML_OPENING.match(source.head[0])
    is_wrapped = re.search(rf"</(?:\w+:)?{re.escape(root)}>\s*\Z", source.text[-200:])
    if is_known or (is_wrapped and root != "s" and not any(find_tags(f"[{root}]"))):
        return _XML_ROOTS.get(root.lower(), "XML of a kind that WER Lens does not read")
    return None
