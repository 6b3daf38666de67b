from django.conf import settings
from django.db import models

from verification.policy import Policy


def _lines(text: str) -> tuple[str, ...]:
    return tuple(line.strip() for line in text.splitlines() if line.strip())


class NewsroomPolicy(models.Model):
    """The one row of choices that bear on every verdict."""

    strict = models.BooleanField(
        default=False, help_text="Also hold borderline and unverifiable claims, and rounded figures."
    )
    boilerplate = models.TextField(blank=True, help_text="Lines that assert nothing, one a line.")
    standing_facts = models.TextField(blank=True, help_text="Background that counts as evidence, one a line.")
    version = models.PositiveIntegerField(default=0)

    class Meta:
        verbose_name_plural = "newsroom policy"

    def __str__(self) -> str:
        return f"The {self.record.name} policy"

    @classmethod
    def current(cls) -> "NewsroomPolicy":
        return cls.objects.first() or cls(pk=1)

    @property
    def record(self) -> Policy:
        return Policy(
            self.strict, _lines(self.boilerplate), _lines(self.standing_facts), settings.NEWSROOM_TIME_ZONE
        )
