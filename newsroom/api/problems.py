"""Every failure as `{"error": code, "message": cause}`."""

import logging
from typing import Any

from django.conf import settings
from django.core.exceptions import PermissionDenied, RequestDataTooBig, SuspiciousOperation
from django.http import Http404, HttpRequest, JsonResponse
from django.http.multipartparser import MultiPartParserError
from ninja.errors import AuthenticationError, HttpError, ValidationError

from newsroom.errors import Conflict, NotSaved, Refused

log = logging.getLogger(__name__)

_FAULTS_SHOWN = 10


def answer(request: HttpRequest, error: Any) -> JsonResponse:
    status, code, message = _describe(error)
    response = JsonResponse({"error": code, "message": message}, status=status)
    if status == 401:
        response["WWW-Authenticate"] = "Bearer"
    return response


def _describe(error: BaseException) -> tuple[int, str, str]:
    match error:
        case AuthenticationError():
            return 401, "unauthorized", "Send a token that has not been revoked: Authorization: Bearer TOKEN."
        case PermissionDenied():
            return 403, "forbidden", str(error)
        case Http404():
            return 404, "not_found", str(error)
        case Conflict():
            return 409, "conflict", str(error)
        case NotSaved():
            return 503, "not_saved", str(error)
        case Refused():
            return 422, "refused", str(error)
        case ValidationError():
            return 422, "invalid", " ".join(_fault(fault) for fault in error.errors[:_FAULTS_SHOWN])
        case RequestDataTooBig() | HttpError(__cause__=RequestDataTooBig()):
            megabytes = settings.DATA_UPLOAD_MAX_MEMORY_SIZE // 2**20
            advice = "Upload large files to /api/sources, and give their ids in `library`."
            return 413, "too_large", f"The request is over the limit of {megabytes} MB. {advice}"
        case HttpError():
            return error.status_code, "malformed", f"The body is not JSON: {error.__cause__ or error}"
        case MultiPartParserError() | SuspiciousOperation():
            return 400, "malformed", str(error)
    log.error("An API request failed", exc_info=error)
    return 500, "failed", "The Desk failed. Its log has the cause."


def _fault(fault: dict[str, Any]) -> str:
    where = ".".join(str(step) for step in fault["loc"] if step not in ("body", "given")) or "body"
    return f"{where}: {fault['msg'].removeprefix('Value error, ').rstrip('.')}."
