"""The Django admin manages people and starts re-checks. Everything else in it is read-only."""

from typing import Any

import django_q.admin  # noqa: F401  (registers the models that are removed below)
from django import forms
from django.contrib import admin, messages
from django.contrib.auth.admin import UserAdmin
from django.contrib.auth.forms import UserChangeForm
from django.contrib.auth.models import Group
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.template.response import TemplateResponse
from django_q.models import Failure, OrmQ, Schedule, Success

from newsroom import actions, standing
from newsroom.models import Article, Event, Sweep, User

admin.site.site_header = admin.site.site_title = "Verification Desk admin"
# Roles replace groups. django-q2's pages would let an admin run any function, and so pass the gate.
admin.site.unregister([Group, Schedule, Success, Failure, OrmQ])


class MemberForm(UserChangeForm):
    def clean(self) -> dict[str, Any] | None:
        stays_admin = self.cleaned_data.get("role") == User.Role.ADMIN and self.cleaned_data.get("is_active")
        others = User.objects.filter(role=User.Role.ADMIN, is_active=True).exclude(pk=self.instance.pk)
        if not stays_admin and not others.exists():
            raise forms.ValidationError("The Desk needs an admin. Make somebody else one first.")
        return super().clean()


@admin.register(User)
class MemberAdmin(UserAdmin):
    form = MemberForm
    list_display = ["username", "first_name", "last_name", "email", "role", "is_active", "last_login"]
    list_filter = ["role", "is_active"]
    filter_horizontal = ()
    fieldsets = [
        (None, {"fields": ["username", "password", "first_name", "last_name", "email", "role", "is_active"]})
    ]
    add_fieldsets = [
        (None, {"fields": ["username", "first_name", "last_name", "email", "role", "password1", "password2"]})
    ]

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False  # history names them; switch off "active" instead

    def save_model(self, request: Any, obj: User, form: Any, change: bool) -> None:
        super().save_model(request, obj, form, change)
        if not change or {"role", "is_active"} & set(form.changed_data):
            standing.record(
                request.user, "role", f"{obj} is now {obj.role if obj.is_active else 'inactive'}."
            )


class ReadOnlyAdmin(admin.ModelAdmin):
    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False


@admin.register(Article)
class ArticleAdmin(ReadOnlyAdmin):
    list_display = ["headline", "state", "author", "deadline", "blockers", "overridden", "updated_at"]
    list_filter = ["state", "overridden"]
    list_select_related = ["author"]
    search_fields = ["headline"]
    ordering = ["-updated_at"]
    fields = ["headline", "state", "worst_problem", "author", "holder", "deadline", "flag", "overridden"]
    actions = ["recheck"]

    @admin.action(description="Check the selected articles again")
    def recheck(self, request: Any, articles: QuerySet[Article]) -> HttpResponse | None:
        """One article is checked at once. Several are a sweep, once the admin has seen its cost."""
        try:
            if articles.count() == 1:
                actions.recheck(request.user, articles.get())
                self.message_user(request, "The article is being checked again.")
            elif request.POST.get("confirmed"):
                sweep = actions.start_sweep(request.user, Sweep.Selection.CHOSEN, articles)
                self.message_user(request, f"{sweep} is checking {sweep.checks.count()} articles again.")
            else:
                preview = actions.preview_sweep(request.user, Sweep.Selection.CHOSEN, articles)
                context = self.admin_site.each_context(request) | {
                    "title": "Check again?",
                    "preview": preview,
                    "selected": request.POST.getlist("_selected_action"),
                }
                return TemplateResponse(request, "admin/confirm_sweep.html", context)
        except actions.Refused as refusal:
            self.message_user(request, str(refusal), messages.ERROR)
        return None


@admin.register(Event)
class EventAdmin(ReadOnlyAdmin):
    list_display = ["at", "user", "article", "action", "detail"]
    list_select_related = ["user", "article"]
    ordering = ["-pk"]
    search_fields = ["detail"]
