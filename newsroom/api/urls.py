from django.contrib.auth.decorators import login_not_required
from django.http import Http404, HttpRequest, HttpResponse
from django.urls import path, re_path
from django.views.decorators.csrf import csrf_exempt
from django.views.generic import RedirectView

from newsroom.api import problems, views
from newsroom.api.endpoints import api


@login_not_required
@csrf_exempt
def no_such_operation(request: HttpRequest) -> HttpResponse:
    return problems.answer(request, Http404("There is no such operation. /api/docs lists them."))


_api_urls = api.urls
for _operation in _api_urls[0]:
    assert _operation.callback is not None
    login_not_required(_operation.callback)  # a token stands in for the session, which is never accepted

urlpatterns = [
    path("tokens/", views.token_list, name="tokens"),
    path("tokens/<int:pk>/revoke/", views.revoke, name="revoke-token"),
    path("api/", login_not_required(RedirectView.as_view(pattern_name="api:openapi-view"))),
    path("api/", _api_urls),
    re_path("^api/", no_such_operation),
]
