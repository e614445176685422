"""Every no from the API has one shape: a code for programs, the field to mend, and a sentence for people."""

from django.http import Http404, HttpRequest, JsonResponse
from django.utils.translation import gettext as _
from ninja import Field, NinjaAPI, Schema
from ninja.errors import AuthenticationError, HttpError, ValidationError


class Problem(Schema):
    code: str = Field(description="For programs. It is the same in every language.")
    field: str | None = Field(description="The input to mend, such as `limit` or `hand.trump`.")
    message: str = Field(description="The cause and the fix, for people.")


READ_PROBLEMS = {404: Problem, 422: Problem}


def problem(status: int, code: str, message: str, field: str | None = None, **more: object) -> JsonResponse:
    return JsonResponse({"code": code, "field": field, "message": message, **more}, status=status)


def not_found(request: HttpRequest, *args: object) -> JsonResponse:
    return problem(404, "not_found", _("Nothing is published at this address."))


def _invalid(request: HttpRequest, error: ValidationError) -> JsonResponse:
    first = error.errors[0]
    source, *place = first["loc"]
    # A body's first step is the name of the view's parameter, which the sender never sees.
    field = ".".join(map(str, place[1:] if source == "body" else place))
    return problem(422, "invalid", f"{field or source}: {first['msg']}.", field or None)


def _unknown_token(request: HttpRequest, error: AuthenticationError) -> JsonResponse:
    advice = _("Send the table's token, the last part of its link, as “Authorization: Bearer TOKEN”.")
    answer = problem(401, "token", advice)
    answer["WWW-Authenticate"] = "Bearer"
    return answer


def _unreadable(request: HttpRequest, error: HttpError) -> JsonResponse:
    return problem(error.status_code, "unreadable", _("The body can't be read. Send one small JSON object."))


def explain_problems(api: NinjaAPI) -> None:
    api.exception_handler(Http404)(not_found)
    api.exception_handler(ValidationError)(_invalid)
    api.exception_handler(AuthenticationError)(_unknown_token)
    api.exception_handler(HttpError)(_unreadable)
