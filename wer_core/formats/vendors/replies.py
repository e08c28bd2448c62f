"""Errors and job records, which vendors send in place of a transcript."""

from __future__ import annotations

import re
from typing import Any

from wer_core.formats.reading import Reading
from wer_core.formats.vendors.mapping import Json, either, get, inner

_ERROR_KEYS = (
    *("error", "errors", "Error", "err_msg", "err_code", "error_message", "error_code", "errorMessage", "errorCode"),
    *("failure_detail", "failure", "FailureReason", "__type"),
)
_STATUS_KEYS = ("status", "Status", "JobStatus", "TranscriptionJobStatus", "CallAnalyticsJobStatus", "state")
_MESSAGE_KEYS = ("message", "Message", "detail", "reason", "title", "msg")
_JOB_KEYS = ("job", "TranscriptionJob", "CallAnalyticsJob", "MedicalTranscriptionJob")
_UNFINISHED = {"error", "failed", "failure", "rejected", "queued", "pending", "processing", "running", "in_progress"}


def read_error(objects: list[Json]) -> Reading | None:
    """Tried before the vendors, because an error can share a transcript's shape. It also ends a stream."""
    reply = objects[-1]
    body = inner(reply, *_JOB_KEYS) or reply
    errors = [body[key] for key in _ERROR_KEYS if body.get(key) not in (None, False, "", "0", [], {})]
    if get(body, "properties", "error"):
        errors.append(body["properties"]["error"])
    if "error" in (str(reply.get("type")).lower(), str(reply.get("message")).lower()):
        errors.append(reply.get("reason") or reply.get("description") or reply)
    if errors:
        detail = "; ".join(dict.fromkeys(filter(None, map(describe, [*errors, either(body, *_MESSAGE_KEYS)]))))
        return Reading("Error reply", failure=f"The vendor replied with an error: {detail}")
    status = either(reply, *_STATUS_KEYS)
    if len(objects) == 1 and str(status).lower() in _UNFINISHED:
        return job_status(status)
    # An operation that is still running may leave `done` out.
    if reply.get("done") is False or ({"name", "response"} <= reply.keys() and not reply.get("done")):
        return job_status("not done")
    return None


def read_status(objects: list[Json]) -> Reading | None:
    """Tried after the vendors: what is left of their replies holds no speech."""
    reply = objects[-1]
    if "successfulTranscriptionsCount" in reply:
        return Reading("Azure job report", failure="It is the job's report, not a transcript.")
    body = inner(reply, *_JOB_KEYS) or reply
    status, message = either(body, *_STATUS_KEYS), either(body, *_MESSAGE_KEYS)
    if message is not None and not (isinstance(status, str) and "id" in body):
        return Reading(
            "Error reply", failure=f"The vendor replied with a message, not a transcript: {describe(message)}"
        )
    if status is not None or body is not reply or "done" in reply or reply.keys() == {"name", "metadata"}:
        return job_status(status or ("done" if reply.get("done") else "unknown"))
    if reply and reply.keys() <= {"id", "name", "request_id", "requestId", "transcription_id", "job_id"}:
        return job_status("accepted")
    return None


def job_status(status: Any) -> Reading:
    return Reading("Job status", failure=f"It is a job-status reply ({describe(status)}), not a transcript.")


def describe(error: Any) -> str:
    """In a few words, and without links, which can be signed."""
    if isinstance(error, list) and error:
        error = error[0]
    if isinstance(error, dict):
        error = either(error, *_MESSAGE_KEYS, "code", "Code", "status") or "no reason given"
    return "" if error is None else re.sub(r"\w{2,10}://\S+", "[link]", " ".join(str(error)[:1000].split()))[:200]
