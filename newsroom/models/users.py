from typing import Any

from django.contrib.auth.models import AbstractUser
from django.db import models


class User(AbstractUser):
    class Role(models.TextChoices):
        REPORTER = "reporter"
        EDITOR = "editor"
        ADMIN = "admin"

    role = models.CharField(
        max_length=10,
        choices=Role,
        default=Role.REPORTER,
        help_text="Reporters submit drafts. Editors also attest and release. Admins also manage the Desk.",
    )

    def __str__(self) -> str:
        return self.get_full_name() or self.username

    def save(self, *args: Any, **kwargs: Any) -> None:
        if self._state.adding and self.is_superuser:  # made by `manage.py createsuperuser`
            self.role = self.Role.ADMIN
        self.is_staff = self.is_superuser = self.role == self.Role.ADMIN
        super().save(*args, **kwargs)

    @property
    def is_editor(self) -> bool:
        return self.is_active and self.role in (self.Role.EDITOR, self.Role.ADMIN)

    @property
    def is_admin(self) -> bool:
        return self.is_active and self.role == self.Role.ADMIN
