"""Tells browsers apart by a secret cookie, so that each is offered only the evaluations that it has opened."""

from __future__ import annotations

import secrets

import streamlit as st
from starlette.middleware import Middleware
from starlette.middleware.base import BaseHTTPMiddleware, RequestResponseEndpoint
from starlette.requests import Request
from starlette.responses import Response

_COOKIE = "werlens_visitor"
_LIFE = 400 * 24 * 3600  # the longest that browsers allow; each visit renews it


def token() -> str | None:
    cookie = st.context.cookies.get(_COOKIE)
    return cookie if isinstance(cookie, str) else None


async def _identify(request: Request, call_next: RequestResponseEndpoint) -> Response:
    response = await call_next(request)
    # Only on a page that the user opened: a request embedded in another site comes without the cookie, and would
    # replace it.
    is_opened = request.headers.get("sec-fetch-dest", "document") == "document" and request.method == "GET"
    if is_opened and "text/html" in request.headers.get("accept", ""):
        value = request.cookies.get(_COOKIE) or secrets.token_hex(16)
        response.set_cookie(_COOKIE, value, _LIFE, secure=request.url.scheme == "https", httponly=True, samesite="lax")
        response.headers["Cache-Control"] = "private, no-cache"
        response.headers["Referrer-Policy"] = "same-origin"  # the address is the key to an evaluation
    return response


MIDDLEWARE = Middleware(BaseHTTPMiddleware, dispatch=_identify)
