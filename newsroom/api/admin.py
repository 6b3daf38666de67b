from typing import Any

from django.contrib import admin
from django.db.models import QuerySet

from newsroom.admin import ReadOnlyAdmin
from newsroom.api import tokens
from newsroom.api.models import Token


@admin.register(Token)
class TokenAdmin(ReadOnlyAdmin):
    list_display = fields = ("name", "user", "ending", "created_at", "last_used_at", "revoked_at")
    list_select_related = ["user"]
    search_fields = ["name", "user__username"]
    actions = ["revoke"]

    @admin.action(description="Revoke the selected tokens")
    def revoke(self, request: Any, selected: QuerySet[Token]) -> None:
        for token in selected:
            tokens.revoke(request.user, token)
        self.message_user(request, "The selected tokens no longer work.")
