"""The newsroom's policy and its two lists."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import render
from django.urls import reverse

from newsroom import actions, forms
from newsroom.errors import Conflict
from newsroom.models import NewsroomPolicy
from newsroom.views.base import Overtaken, Request, action, cleaned, editors_only


def policy(request: Request) -> HttpResponse:
    editors_only(request)
    return render(request, "desk/policy.html", {"policy": NewsroomPolicy.current()})


@action
def save(request: Request) -> str:
    try:
        actions.set_policy(request.user, **cleaned(forms.PolicyForm, request).cleaned_data)
    except Conflict as conflict:
        now = NewsroomPolicy.current()
        theirs = f"{now}\n\nBoilerplate:\n{now.boilerplate}\n\nStanding facts:\n{now.standing_facts}"
        raise Overtaken(conflict, "", theirs, now.version) from conflict
    messages.success(request, "Policy saved.")
    return reverse("policy")
