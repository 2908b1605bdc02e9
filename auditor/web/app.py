"""The Flask application."""

from collections.abc import Collection

from flask import Flask, Response, request
from werkzeug.exceptions import HTTPException, RequestEntityTooLarge

from auditor.errors import InputError
from auditor.reports.pages import script_hash
from auditor.web import guard
from auditor.web.views import SCRIPTS, Json, views


def create_app(host_names: Collection[str] = guard.LOOPBACK_NAMES) -> Flask:
    app = Flask(__name__, static_folder=None)
    app.request_class = guard.InMemoryRequest
    app.config["MAX_CONTENT_LENGTH"] = guard.REQUEST_BYTES
    app.register_blueprint(views)
    names = {name.lower() for name in host_names}
    headers = guard.headers([script_hash(name) for name in (*SCRIPTS, "report.js")])

    @app.before_request
    def only_own_site() -> None:
        guard.require_own_site(request, names)

    @app.after_request
    def add_headers(response: Response) -> Response:
        response.headers.update(headers)
        return response

    @app.errorhandler(InputError)
    def bad_input(error: InputError) -> Json:
        # A half-typed form is an ordinary answer to a sound request, so its status is 200.
        return {"error": str(error)}

    @app.errorhandler(HTTPException)
    def refusal(error: HTTPException) -> tuple[Json, int]:
        too_large = isinstance(error, RequestEntityTooLarge)
        return {"error": guard.TOO_LARGE if too_large else error.description}, error.code or 500

    return app
