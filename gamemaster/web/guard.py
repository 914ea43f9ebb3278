"""What every request and response passes: the check against other sites, headers and faults."""

import logging
import re
from collections.abc import Awaitable, Callable

from starlette.datastructures import FormData
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import HTMLResponse, RedirectResponse, Response

from gamemaster.orders.message import MAX_BYTES
from gamemaster.referee.processing.faults import trace_of
from gamemaster.referee.table.names import GAME_NAME
from gamemaster.store.club.browsers import digest_of
from gamemaster.store.database import is_transient
from gamemaster.web.sign_in import COOKIE_LASTS
from gamemaster.web.site import Busy, Site

log = logging.getLogger(__name__)

Handler = Callable[[Site, Request], Awaitable[Response]]

COOKIE = "gamemaster"
MOST_BYTES = 5 * MAX_BYTES  # of a form, in which a byte may take three
_MOST_FIELDS = 60
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; "
        "connect-src 'self'; frame-src 'self'; form-action 'self'; frame-ancestors 'none'; "
        "base-uri 'none'"
    ),
    # Never a path, which may hold a sign-in link. With "no-referrer", forms would lose Origin.
    "Referrer-Policy": "strict-origin",
    "X-Content-Type-Options": "nosniff",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Cache-Control": "no-store",
}


def guarded(site: Site, handler: Handler) -> Callable[[Request], Awaitable[Response]]:
    async def endpoint(request: Request) -> Response:
        try:
            if request.method == "POST" and not _is_from_our_page(site, request):
                raise HTTPException(403)
            response = await handler(site, request)
        except Exception as error:
            response = problem(site, status_for(error))
        return with_headers(response)

    return endpoint


def with_headers(response: Response) -> Response:
    for name, value in _HEADERS.items():
        response.headers.setdefault(name, value)
    return response


def status_for(error: Exception) -> int:
    """A fault of ours is logged, without its own words or the page's address."""
    if isinstance(error, HTTPException):
        return error.status_code
    if isinstance(error, ClientDisconnect):
        return 400
    if isinstance(error, Busy) or is_transient(error):
        return 503
    log.error("a page of the live table failed: %s", trace_of(error))
    return 500


def problem(site: Site, status: int) -> Response:
    return HTMLResponse(site.page("problem", {"status": status}), status)


def cookie_of(request: Request) -> str:
    return request.cookies.get(COOKIE, "")


def game_name(typed: str) -> str:
    """Empty if no game could be called so."""
    return typed.lower() if GAME_NAME.fullmatch(typed.lower()) else ""


def number_in(typed: str, default: int | None = None) -> int:
    if not typed and default is not None:
        return default
    if not re.fullmatch(r"[0-9]{1,8}", typed):
        raise HTTPException(400)
    return int(typed)


async def form_of(request: Request) -> FormData:
    return await request.form(max_files=0, max_fields=_MOST_FIELDS, max_part_size=MOST_BYTES)


def field(value: object) -> str:
    """A form's value as text, with the line ends that it had before the browser sent it."""
    return str(value or "").replace("\r\n", "\n").replace("\0", "")


def revalidated(request: Request, html: str) -> Response:
    """The tag is a digest of the page itself, so it can tell nothing that the page does not."""
    tag = f'"{digest_of(html)[:32]}"'
    kept = "no-store" if cookie_of(request) else "no-cache"
    headers = {"ETag": tag, "Vary": "Cookie", "Cache-Control": kept}
    # A proxy that compresses the page marks its tag as weak.
    if tag in request.headers.get("If-None-Match", ""):
        return Response(status_code=304, headers=headers)
    return HTMLResponse(html, headers=headers)


def go_to(site: Site, game: str = "", *, cookie: str | None = None) -> Response:
    """To a game's page, or the front page. An empty `cookie` takes the browser's away."""
    response = RedirectResponse(f"{site.prefix}/games/{game}" if game else f"{site.prefix}/", 303)
    if cookie is not None:
        response.set_cookie(
            COOKIE,
            cookie,
            max_age=int(COOKIE_LASTS.total_seconds()) if cookie else 0,
            path=site.prefix or "/",
            secure=site.settings.url.startswith("https:"),
            httponly=True,
            samesite="lax",
        )
    return response


def _is_from_our_page(site: Site, request: Request) -> bool:
    """Every browser sends one of the two. What sends neither is no page of another site."""
    if where := request.headers.get("Sec-Fetch-Site"):
        return where in ("same-origin", "none")
    return request.headers.get("Origin", site.settings.origin) == site.settings.origin
