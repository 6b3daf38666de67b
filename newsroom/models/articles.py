"""Articles, their immutable revisions, and the sources they rest on."""

from functools import cached_property

from django.db import models
from django.utils import timezone

from newsroom.models.base import Immutable
from newsroom.models.sources import Source
from newsroom.models.users import User
from verification.draft.model import Draft, Format


class Article(models.Model):
    class State(models.TextChoices):
        CHECKING = "checking", "Checking"
        HELD = "held", "Held"
        FAILED = "failed", "Check failed"
        READY = "ready", "Ready to release"
        RELEASED = "released", "Released"

    author = models.ForeignKey(User, models.PROTECT, related_name="articles")
    writers = models.ManyToManyField(User, related_name="written")  # the author, and all who rewrote it
    holder = models.ForeignKey(User, models.PROTECT, null=True, blank=True, related_name="holding")
    deadline = models.DateTimeField(null=True, blank=True)
    brief = models.TextField(blank=True)
    brief_version = models.PositiveIntegerField(default=0)
    returned_at = models.DateTimeField(null=True, blank=True)  # until its reporter next changes it
    return_note = models.TextField(blank=True)
    flag = models.TextField(blank=True)  # why a released article needs another look
    overridden = models.BooleanField(default=False)  # once released past the gate; never cleared
    created_at = models.DateTimeField(default=timezone.now)

    # Null only inside the transaction that creates the article.
    revision = models.ForeignKey("Revision", models.PROTECT, null=True, related_name="+")
    current_check = models.ForeignKey("Check", models.PROTECT, null=True, related_name="+")
    # The newest finished check: what to show while `current_check` runs.
    last_check = models.ForeignKey("Check", models.PROTECT, null=True, blank=True, related_name="+")
    release = models.ForeignKey("Release", models.PROTECT, null=True, blank=True, related_name="+")

    # For the queue; `newsroom.standing` keeps them. The gate never reads them.
    headline = models.TextField(blank=True)
    state = models.CharField(max_length=10, choices=State, default=State.CHECKING)
    worst_problem = models.TextField(blank=True)
    wrong = models.PositiveIntegerField(default=0)
    needs_source = models.PositiveIntegerField(default=0)
    unchecked = models.PositiveIntegerField(default=0)
    attested = models.PositiveIntegerField(default=0)
    embargo_until = models.DateTimeField(null=True, blank=True)  # the latest of its sources'
    needs_embargo_date = models.BooleanField(default=False)
    held_at = models.DateTimeField(null=True, blank=True)  # first held
    cleared_at = models.DateTimeField(null=True, blank=True)  # first ready after that
    updated_at = models.DateTimeField(default=timezone.now)

    sources = models.ManyToManyField(Source, through="ArticleSource", related_name="articles")

    class Meta:
        indexes = [models.Index(fields=["state", "deadline"]), models.Index(fields=["-updated_at"])]

    def __str__(self) -> str:
        return self.headline

    def get_absolute_url(self) -> str:
        return f"/articles/{self.pk}/"

    def get_state_display(self) -> str:  # type: ignore[no-redef]  # Django lets a model supply its own
        """An embargo ends by the clock, so it qualifies "ready" and is no state of its own."""
        if self.state == self.State.READY and self.needs_embargo_date:
            return "Needs embargo date"
        if self.state == self.State.READY and self.embargo_until and self.embargo_until > timezone.now():
            return "Embargoed"
        return self.State(self.state).label

    @property
    def blockers(self) -> int:
        return self.wrong + self.needs_source + self.unchecked


class Revision(Immutable):
    article = models.ForeignKey(Article, models.PROTECT, related_name="revisions")
    number = models.PositiveIntegerField()
    format = models.CharField(max_length=10)  # a `verification.draft.model.Format`
    created_by = models.ForeignKey(User, models.PROTECT, related_name="+")
    created_at = models.DateTimeField(default=timezone.now)
    drafter = models.TextField(blank=True)  # the model that wrote it, if one did
    note = models.TextField(blank=True)
    # A round of "fix all" is not the article's text unless a person accepts it.
    repair = models.ForeignKey("Repair", models.PROTECT, null=True, blank=True, related_name="rounds")
    text = models.TextField()

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["article", "number"], name="revision_numbers")]

    def __str__(self) -> str:
        return f"Revision {self.number}"

    @cached_property
    def draft(self) -> Draft:
        from verification.draft import parse_draft

        return parse_draft(self.text, Format(self.format))


class ArticleSource(models.Model):
    class Use(models.TextChoices):
        SOURCE = "source", "Source"
        AUTHOR_NOTES = "author_notes", "The author's own notes"
        SAVED_COPY = "saved_copy", "Saved copy of a cited page"

    article = models.ForeignKey(Article, models.PROTECT, related_name="attached")
    source = models.ForeignKey(Source, models.PROTECT, related_name="uses")
    name = models.TextField()  # as the person who attached it knows it
    use = models.CharField(max_length=12, choices=Use, default=Use.SOURCE)
    url = models.TextField(blank=True)  # the link that a saved copy stands in for
    added_by = models.ForeignKey(User, models.PROTECT, related_name="+")
    added_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["article", "source"], name="attached_once")]

    def __str__(self) -> str:
        return self.name
