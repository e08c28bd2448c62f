"""Errors and job records, which vendors send in place of a transcript. A reply that holds speech is neither."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import Any

from wer_core.formats.reading import Reading
from wer_core.formats.values import number
from wer_core.formats.vendors.mapping import Json, either, get, inner
from wer_core.problems import InputError
from wer_core.rules import is_unspaced

_ERROR_KEYS = (
    *("error", "errors", "Error", "err_msg", "err_code", "error_message", "error_code", "errorMessage", "errorCode"),
    *("error_msg", "failure_detail", "failure", "FailureReason", "__type"),
)
_STATUS_KEYS = (
    *("status", "Status", "JobStatus", "TranscriptionJobStatus", "CallAnalyticsJobStatus", "MedicalScribeJobStatus"),
    *("task_status", "state"),
)
_CODE_KEYS = ("code", "Code", "statusCode", "status_code", "status")
_MESSAGE_KEYS = ("message", "Message", "detail", "reason", "title", "msg")
_JOB_KEYS = ("job", "TranscriptionJob", "CallAnalyticsJob", "MedicalTranscriptionJob", "MedicalScribeJob")
_ID_KEYS = {"id", "name", "self", "request_id", "requestId", "transcription_id", "job_id", "jobId", "task_id"}
REPLY_KEYS = {*_ERROR_KEYS, *_STATUS_KEYS, *_CODE_KEYS, *_MESSAGE_KEYS, *_ID_KEYS, "success", "done"}

_UNFINISHED = {
    *("error", "failed", "failure", "rejected", "cancelled", "canceled", "expired"),
    *("queued", "pending", "waiting", "notstarted", "processing", "running", "in_progress"),
}
_FINISHED = {"done", "completed", "succeeded", "transcribed", "deleted", "accepted", "created", "submitted"}
_NO_ERROR = re.compile(r"|0+|20+|ok(ay)?|succe(ss|ssful|ssfully|eded)|none|null|false|no[ _]?errors?|成功|\[\]|\{\}")
_ERROR_WORDS = re.compile(
    r"error|exception|invalid|unauthori[sz]ed|forbidden|denied|not.?found|exceeded|too many requests|timed?.?out"
    r"|fail(ed|ure)|unavailable|unsupported|bad.?(request|gateway)|authenticat|authoriz|api.key|rate.limit|required",
    re.IGNORECASE,
)
_JOB_WORDS = re.compile("job|task|request|transcription|accepted|success", re.IGNORECASE)
# What a service says when the audio is over and the connection is still open.
_IDLE = re.compile("commit_empty|commit_throttled|insufficient_audio_activity|No speech detected for|Session timed out")

_SPEECH_KEY = re.compile(
    r"(text|transcript|transcription|content|sentence|utterance|hypothesis|result|output|word)s?$", re.I
)
_ASIDE_KEY = re.compile(
    r"error|err_|fail|warning|message$|msg|detail|reason|title|descri|name|status|url|uri|path|file|trace|meta|context"
    r"|config|param|setting|option|request|input|prompt|vocab|header|system|created|updated|date|_at$|_on$",
    re.IGNORECASE,
)


def read_error(objects: list[Json]) -> Reading | None:
    """Tried before the vendors, because an error can share a transcript's shape. It also ends a stream."""
    reply = objects[-1]
    if errors := _errors(reply):
        if len(objects) > 1 and ("item_id" in reply or _IDLE.search(str(reply))):
            return None  # about one utterance, or about none
        if any(speech_in(reply)):
            raise InputError(
                f"it is JSON that holds both text and an error ({describe(errors)}), so the text may be incomplete. "
                "Transcribe the recording again, or save the text as a .txt file."
            )
        return error_reply(*errors)
    if len(objects) > 1:
        return None
    status = either(reply, *_STATUS_KEYS)
    if str(status).lower() in _UNFINISHED:
        return job_status(status)
    # An operation that is still running may leave `done` out.
    is_open = reply.get("done") is False or ("name" in reply and inner(reply, "response") and not reply.get("done"))
    if is_open and (reply.get("done") is False or not any(speech_in(reply))):
        return job_status("not done")
    return None


def _errors(reply: Json) -> list[Any]:
    body = inner(reply, *_JOB_KEYS) or reply
    errors = [body[key] for key in _ERROR_KEYS if key in body and _is_error(body[key])]
    if isinstance(body.get("errors"), int | float):
        errors = []  # a count, in somebody's scores
    if get(body, "properties", "error"):
        errors.append(body["properties"]["error"])
    kinds = (str(reply.get(key)).lower() for key in ("type", "message") if isinstance(reply.get(key), str))
    if "error" in kinds:
        errors.append(reply.get("reason") or reply.get("description") or reply)
    if not errors and (reply.get("success") is False or 400 <= number(either(reply, *_CODE_KEYS)) < 600):
        errors.append(reply)
    return [*errors, either(body, *_MESSAGE_KEYS)] if errors else []


def _is_error(value: Any) -> bool:
    if isinstance(value, dict):
        code = either(value, "code", "Code")
        return any(map(_is_error, value.values() if code is None else [code]))
    return not _NO_ERROR.fullmatch(str(value).lower().strip(" .!"))


def read_status(objects: list[Json]) -> Reading | None:
    """Tried after the vendors: the record of a job, or a message that names an error."""
    reply = objects[-1]
    if "successfulTranscriptionsCount" in reply:
        return Reading("Azure job report", failure="It is the job's report, not a transcript.")
    is_one_job = all(item.get(key) == reply.get(key) for item in objects for key in _ID_KEYS)
    if not is_one_job or any(True for _ in speech_in(objects)):
        return None
    body = inner(reply, *_JOB_KEYS) or reply
    status, message = either(body, *_STATUS_KEYS), either(body, *_MESSAGE_KEYS)
    has_id = not _ID_KEYS.isdisjoint(body)
    is_job = str(status).lower() in _UNFINISHED | _FINISHED and (has_id or body is not reply or len(body) == 1)
    if is_job and _JOB_WORDS.search(str(body.get("message") or "job")):
        return job_status(status)
    if message is not None and _is_notice(body, str(message)):
        return Reading(
            "Error reply", failure=f"The vendor replied with a message, not a transcript: {describe(message)}"
        )
    if (has_id and "done" in reply) or reply.keys() == {"name", "metadata"}:
        return job_status("done" if reply.get("done") else "unknown")
    if has_id and reply.keys() <= _ID_KEYS | {"result_url"}:
        return job_status("accepted")
    return None


def _is_notice(reply: Json, message: str) -> bool:
    """Some services send their transcript as `message`, so it takes more than that key."""
    code = either(reply, *_CODE_KEYS)
    if reply.keys() - REPLY_KEYS - {"type", "parameters", "timestamp", "path"} or not (code is None or _is_error(code)):
        return False
    if "request_id" in reply and _JOB_WORDS.search(message):
        return True
    return "detail" in reply or (len(message) < 300 and bool(_ERROR_WORDS.search(f"{code} {message}")))


def speech_in(value: Any, key: str = "", is_named: bool = False) -> Iterator[str]:
    """Whatever might be a transcript: a text under a telling name, or else any sentence.

    An empty text stands for silence, or for a list of objects, whose words could be under any name.
    """
    if isinstance(value, dict):
        for name, item in value.items():
            if not _ASIDE_KEY.search(name) or _SPEECH_KEY.fullmatch(name.rpartition("_")[2]):
                yield from speech_in(item, name, is_named)
    elif isinstance(value, list):
        if key and value and isinstance(value[0], dict):
            yield ""
        for item in value:
            yield from speech_in(item, key, is_named)
    elif isinstance(value, str) and not is_placeholder(value):
        is_sentence = not is_named and (value.count(" ") > 1 or is_unspaced(value))
        if is_sentence or _SPEECH_KEY.search(key):
            yield value.strip()


def is_placeholder(value: str) -> bool:
    """A link or a verdict, where a transcript might be expected."""
    return bool(re.fullmatch(r"\w{2,10}://\S+|(?i:success|succeeded|failed|failure|error)", value))


def is_plain_speech(value: str) -> bool:
    """Nor JSON or subtitles, which some services pack into a text."""
    return not (is_placeholder(value) or re.match(r'[\s\[]*\{\s*"', value) or re.search(r"\d --> \d", value))


def error_reply(*errors: Any) -> Reading:
    detail = "; ".join(dict.fromkeys(filter(None, map(describe, errors))))
    return Reading("Error reply", failure=f"The vendor replied with an error: {detail}")


def job_status(status: Any) -> Reading:
    return Reading("Job status", failure=f"It is a job-status reply ({describe(status)}), not a transcript.")


def describe(error: Any) -> str:
    """In a few words, and without links, which can be signed."""
    if isinstance(error, list) and error:
        error = error[0]
    if isinstance(error, dict):
        error = either(error, *_MESSAGE_KEYS, "code", "Code", "status") or "no reason given"
    return "" if error is None else re.sub(r"\w{2,10}://\S+", "[link]", " ".join(str(error)[:1000].split()))[:200]
