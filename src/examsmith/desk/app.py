"""The Flask app: its screens, its limits and headers, and what it answers when something is wrong."""

from pathlib import Path

from flask import Flask, Response, abort, g, jsonify, make_response, request, send_file
from werkzeug.exceptions import HTTPException
from werkzeug.utils import find_modules, import_string

from examsmith.desk.changes import Changed
from examsmith.desk.state import Desk, Job
from examsmith.desk.web import UPLOAD_LIMITS, desk, fault, page, wants_json
from examsmith.errors import InputError
from examsmith.interrupts import stopped_by
from examsmith.templating import TEMPLATES

_FORM_BYTES, _FORM_PARTS = 4_000_000, 5_000
_POLICY = (
    "default-src 'none'; script-src 'self'; connect-src 'self'; style-src 'self' 'unsafe-inline'; "
    "img-src 'self' data:; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
)
_HEADERS = {
    "Content-Security-Policy": _POLICY,
    "Cache-Control": "no-store",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
}
_TYPES = {".css": "text/css", ".js": "text/javascript"}
_ASSETS: dict[str, Path] = {
    path.name: path
    for path in (
        TEMPLATES / "drill/theme.css",
        TEMPLATES / "drill/question.css",
        *(TEMPLATES / "desk").iterdir(),
    )
    if path.suffix in _TYPES
}


class _App(Flask):
    def dispatch_request(self) -> Response:
        if not request.blueprint:
            return make_response(super().dispatch_request())
        g.limit = UPLOAD_LIMITS.get(self.view_functions[request.endpoint or ""], _FORM_BYTES)
        request.max_content_length = g.limit
        # Reading the body first, so that a slow upload holds up no other tab.
        request.form  # noqa: B018
        with desk.turn:
            desk.job = Job()
            try:
                with stopped_by(desk.job.stop):
                    return make_response(super().dispatch_request())
            except KeyboardInterrupt:
                raise InputError("Stopped.") from None


def make_app(state: Desk) -> Flask:
    app = _App(__name__, static_folder=None)
    app.extensions["desk"] = state
    app.config.update(
        MAX_CONTENT_LENGTH=_FORM_BYTES, MAX_FORM_MEMORY_SIZE=_FORM_BYTES, MAX_FORM_PARTS=_FORM_PARTS
    )
    for module in find_modules("examsmith.desk.views"):
        app.register_blueprint(import_string(f"{module}:screen"))
    app.add_url_rule("/assets/<file>", "asset", _asset)
    app.add_url_rule("/progress", "progress", _progress)
    app.add_url_rule("/stop", "stop", _stop, methods=["POST"])
    for kind in (InputError, OSError, HTTPException):
        app.register_error_handler(kind, _explained)
    app.after_request(_with_headers)
    return app


def _asset(file: str) -> Response:
    path = _ASSETS.get(file) or abort(404)
    response = send_file(path, _TYPES[path.suffix])
    response.headers["Cache-Control"] = "private, max-age=86400"
    return response


def _progress() -> Response:
    return jsonify(stage=desk.job.stage, done=desk.job.done)


def _stop() -> Response:
    desk.job.stop.set()
    return jsonify()


def _explained(error: Exception) -> Response:
    message, status = str(error), 409 if isinstance(error, Changed) else 422
    if isinstance(error, OSError):
        message = f"{error.filename or 'A file'}: {error.strerror or error}"
    elif isinstance(error, HTTPException):
        status = error.code or 400
        message = {
            404: "There is no such page or file.",
            413: f"That is too large. The limit here is {g.get('limit', _FORM_BYTES) / 1e6:,.0f} MB.",
            500: "That went wrong inside examsmith. The terminal has the details.",
        }.get(status, f"{error.name}.")
    if wants_json():
        return fault(message, status=status)
    return make_response(page("empty", state="error", message=message), status)


def _with_headers(response: Response) -> Response:
    for name, value in _HEADERS.items():
        response.headers.setdefault(name, value)
    return response
