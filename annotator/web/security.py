"""Cookies, response headers and the address that the pages are served under."""

import hashlib
from collections.abc import Iterable
from datetime import timedelta
from urllib.parse import SplitResult, unquote, urlsplit
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from flask import Flask, Response, request
from flask_wtf.csrf import CSRFError, CSRFProtect, generate_csrf
from markupsafe import Markup

from annotator.errors import StudyError

SIGN_IN_LASTS = timedelta(days=14)
LARGEST_REQUEST = 2 * 1024 * 1024

HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; "
        "connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
    ),
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    # A sign-in link is in the address bar, and must not follow a click to another site.
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "X-Robots-Tag": "noindex",
}


def protect(app: Flask, secret_key: str, url: str | None) -> None:
    public = parse_public_url(url) if url else None
    app.config.update(
        SECRET_KEY=secret_key,
        # Browsers share cookies between ports, so two studies on one machine need two names.
        SESSION_COOKIE_NAME=f"whichrun-{hashlib.sha256(secret_key.encode()).hexdigest()[:8]}",
        SESSION_COOKIE_PATH=f"{public.path}/" if public else "/",
        SESSION_COOKIE_SAMESITE="Lax",
        SESSION_COOKIE_SECURE=public is not None and public.scheme == "https",
        # A late reply that renewed the cookie could undo a sign-out made in another tab.
        SESSION_REFRESH_EACH_REQUEST=False,
        PERMANENT_SESSION_LIFETIME=SIGN_IN_LASTS,
        MAX_CONTENT_LENGTH=LARGEST_REQUEST,
        MAX_FORM_MEMORY_SIZE=LARGEST_REQUEST,
        # The token lasts as long as the sign-in: a page left open over lunch must still save.
        WTF_CSRF_TIME_LIMIT=None,
        # It would demand a Referer over https, which some browsers never send.
        WTF_CSRF_SSL_STRICT=False,
    )
    CSRFProtect(app)
    app.before_request(refuse_foreign_forms)
    app.response_class = PageResponse
    app.add_template_global(csrf_field)
    app.after_request(add_headers)
    if public:
        app.wsgi_app = served_under(public, app.wsgi_app)  # type: ignore[method-assign, assignment]


def refuse_foreign_forms() -> None:
    sent_from = request.is_secure and request.method == "POST" and request.referrer
    if sent_from and not f"{sent_from}/".startswith(request.host_url):
        raise CSRFError("The form was sent from another site.")


def csrf_field() -> Markup:
    return Markup('<input type="hidden" name="csrf_token" value="{}">').format(generate_csrf())


class PageResponse(Response):
    def set_data(self, value: bytes | str) -> None:
        # A file's name need not be UTF-8, and Python then keeps its bytes as lone surrogates.
        super().set_data(value.encode(errors="replace") if isinstance(value, str) else value)


def add_headers(response: Response) -> Response:
    response.headers.update(HEADERS)
    if request.endpoint != "static":
        response.headers["Cache-Control"] = "no-store"
    return response


def parse_public_url(url: str) -> SplitResult:
    """Split the address that people type, into the form in which a browser sends it."""
    refusal = StudyError(
        f"{url!r} is not an address to serve under. Write it like https://example.org/whichrun."
    )
    try:
        parts = urlsplit(url.strip())
        port = parts.port
    except ValueError:
        raise refusal from None
    usual_port = {"http": 80, "https": 443}.get(parts.scheme)
    if not (usual_port and parts.hostname) or parts.query or parts.fragment or parts.username:
        raise refusal
    if not url.isascii() or " " in parts.path:
        raise refusal
    host = parts.netloc.lower().removesuffix(f":{port}" if port == usual_port else "")
    return parts._replace(netloc=host, path=parts.path.rstrip("/"))


def served_under(public: SplitResult, app: WSGIApplication) -> WSGIApplication:
    """Take every request as made to `public`, whether or not the proxy strips the sub-path."""
    prefix = unquote(public.path, encoding="latin-1")

    def at_public_url(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        path = environ["PATH_INFO"]
        if f"{path}/".startswith(f"{prefix}/"):
            environ["PATH_INFO"] = path.removeprefix(prefix) or "/"
        environ["SCRIPT_NAME"] = prefix
        environ["HTTP_HOST"] = public.netloc
        environ["wsgi.url_scheme"] = public.scheme
        return app(environ, start_response)

    return at_public_url
