"""The plan: a row per file, sheet and column, which says what it is used as and why."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, fields, replace
from typing import Any, NamedTuple

from propcache.api import cached_property

from wer_core.formats.reading import REFERENCE, Lines
from wer_core.problems import InputError

SETTING = "intake"  # the key of `Project.settings`

# Roles, besides REFERENCE for a column and the kinds of companion that the readers recognize.
TRANSCRIPT, LEFT_OUT = "transcript", "left out"
CONDITIONS, TERMS, FACTS, CHECKLIST = "conditions", "terms", "facts", "checklist"  # of a file
ID, VENDOR, CONDITION = "id", "vendor", "condition"  # of a column

CHOSEN = "You said so."


class Key(NamedTuple):
    path: str
    sheet: str = ""  # empty in a file of one table
    column: str = ""

    @property
    def home(self) -> Key:
        """The file or sheet that a column is in."""
        return Key(self.path, self.sheet)

    def __str__(self) -> str:
        return self.path + f", sheet {self.sheet}" * bool(self.sheet) + f", column {self.column}" * bool(self.column)


class Row(NamedTuple):
    """What is empty is still to be worked out. A row with a reason is settled, and is never guessed again."""

    role: str = ""
    side: str = ""  # the reference or a vendor, by the label that it was found under
    recording: str = ""  # one that ends in "/" goes before each of the file's own ids
    dataset: str = ""
    reason: str = ""
    doubt: str = ""  # a guess, which stays a warning until the user confirms it
    provisional: Sequence[str] = ()  # the fields that the next upload may show to be otherwise
    skipped: Sequence[int] | None = None  # a table's rows that are left out, by position
    replaced_by: int = 0  # the upload that took the place of all of it
    # Of a whole file:
    upload: int = 0  # a later one replaces what an earlier one says of the same side and recording
    encoding: str = ""
    as_written: bool = False


_OPEN = Row()


@dataclass(frozen=True)
class Plan:
    rows: Mapping[Key, Row] = field(default_factory=dict)
    reference: str = ""  # its label
    names: Mapping[str, str] = field(default_factory=dict)  # label: the name to show. Sides of one name merge
    removed: Sequence[str] = ()  # sides
    lines: Lines | None = None  # for all plain text
    matches: Mapping[str, Mapping[str, str]] = field(default_factory=dict)  # side: {its id: the reference's id}
    set_title: str = ""  # of the condition that names the test sets, if not the usual one
    answers: Mapping[str, str] = field(default_factory=dict)  # to questions that no row can hold
    # The `ReadOptions` that followed from the other sides, by path. None after any change, to settle them again.
    readings: Mapping[str, Mapping[str, Any]] | None = None
    undo: Mapping[str, Any] = field(default_factory=dict)  # the last "upload", or the path of a "removed" file

    @classmethod
    def of(cls, setting: Mapping[str, Any]) -> Plan:
        try:
            rows = {}
            for row in map(dict, setting.get("rows", ())):
                key = Key(row.pop("path"), row.pop("sheet", ""), row.pop("column", ""))
                rows[key] = Row(**row)
            return cls(**{**setting, "rows": rows})
        except (KeyError, TypeError, ValueError) as error:
            raise InputError("The plan that was saved with this evaluation is damaged.") from error

    @cached_property
    def setting(self) -> dict[str, Any]:
        """As plain JSON, without what is empty."""
        rows = [
            {name: value for name, value in zip(Key._fields, key, strict=True) if value}
            | {name: value for name, value, empty in zip(Row._fields, row, _OPEN, strict=True) if value != empty}
            for key, row in self.rows.items()
        ]
        return {item.name: getattr(self, item.name) for item in fields(self)} | {"rows": rows}

    def label_of(self, name: str) -> str:
        """Of the side that a person means by this name, or the name itself for a new side."""
        labels = {row.side.lower(): row.side for row in self.rows.values()} | {REFERENCE: self.reference or REFERENCE}
        return (labels | {own.lower(): label for label, own in self.names.items()}).get(name.lower(), name)

    def changed(self, **changes: Any) -> Plan:
        return replace(self, readings=None, **changes)

    def with_rows(self, keys: Iterable[Key], **changes: Any) -> Plan:
        """The user's correction. A file that gets another role is placed anew."""
        rows = dict(self.rows)
        for key in keys:
            row = rows.get(key, _OPEN)._replace(**changes)
            if "role" in changes:
                is_settled = bool(key.column) or row.role == LEFT_OUT
                row = row._replace(reason=CHOSEN * is_settled, side="" if key.column else row.side, doubt="")
                if not is_settled:  # so are its sheets and columns
                    rows = {k: r for k, r in rows.items() if k == key or key not in (k.home, Key(k.path))}
            elif row.reason and changes.keys() & {"side", "recording"}:
                row = row._replace(reason=CHOSEN if all(changes.values()) else "", doubt="")
            rows[key] = row._replace(provisional=()) if changes.keys() & {"role", "side", "recording"} else row
        return self.changed(rows=rows)

    def with_upload(self, upload: int, paths: Iterable[str], side: str) -> Plan:
        """With open rows for the new files, and those that were only provisional open again."""
        reopened = {
            key: row._replace(**{name: getattr(_OPEN, name) for name in (*row.provisional, "reason", "provisional")})
            for key, row in self.rows.items()
            if row.provisional
        }
        rows = {**self.rows, **reopened, **dict.fromkeys(map(Key, paths), Row(side=side, upload=upload))}
        return self.changed(rows=rows, undo={"upload": upload} if upload else {})

    def with_column(self, key: Key, role: str, roles: Mapping[str, str]) -> Plan:
        """The other columns keep their `roles`, except that a table has only one id, reference and vendor column."""
        plan = self
        if successor := {ID: CONDITION, REFERENCE: TRANSCRIPT, VENDOR: CONDITION}.get(role):
            others = [key._replace(column=title) for title, old in roles.items() if old == role]
            plan = plan.with_rows(others, role=successor)
        return plan.with_rows([key], role=role).changed(reference=REFERENCE if role == REFERENCE else self.reference)

    def with_name(self, label: str, name: str) -> Plan:
        return self.changed(names={key: own for key, own in {**self.names, label: name.strip()}.items() if own})

    def with_reference(self, label: str) -> Plan:
        earlier = [key for key, row in self.rows.items() if row.side == self.reference and row.doubt]
        return self.with_rows(earlier, doubt="").changed(reference=label)

    def with_matches(self, matches: Mapping[str, Mapping[str, str]]) -> Plan:
        merged = {label: {**self.matches.get(label, {}), **near} for label, near in matches.items()}
        return self.changed(matches={**self.matches, **merged})

    def with_answer(self, topic: str, answer: str) -> Plan:
        return self.changed(answers={**self.answers, topic: answer})


@dataclass(eq=False)
class Question(Exception):
    """What only the user can settle. Nothing is scored until then."""

    topic: str  # its kind, then what it is about
    title: str
    text: str
    options: Mapping[str, str]  # each answer, and how it is put
    apply: Callable[[Plan, str], Plan]
    takes_name: bool = False  # a new vendor's name is an answer too


class Remark(NamedTuple):
    text: str
    is_warning: bool = False  # something is missing, guessed or left out that could move the ranking
    fails_gate: bool = False  # a file cannot be read, or a vendor is left out
    confirm: Callable[[Plan], Plan] | None = None  # of a guess: records that it is right
