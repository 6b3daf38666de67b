from django.conf import settings
from django.db import models
from django.utils import timezone

from newsroom.models import Article, Job, Release


class Site(models.Model):
    """One for each address that the Desk was ever connected to: a post's number means nothing elsewhere."""

    url = models.TextField(unique=True)
    # Posts up to this number that were out by `connected_at` are the archive, which the Desk leaves alone.
    connected_at = models.DateTimeField(default=timezone.now)
    archive_end = models.BigIntegerField(null=True, blank=True)
    newest = models.BigIntegerField(default=0)  # the highest number seen among published posts
    polled_at = models.DateTimeField(null=True, blank=True)  # when the last whole poll began
    problem = models.TextField(blank=True)  # why polls have failed since

    def __str__(self) -> str:
        return self.url

    @classmethod
    def connected(cls) -> "Site | None":
        url = settings.DESK_WORDPRESS_URL
        return cls.objects.filter(url=url).first() if url else None


class Post(models.Model):
    """A WordPress post as the Desk last saw it."""

    LIVE = ("publish", "future")
    _STATUS_WORDS = {
        "pending": "pending review",
        "publish": "published",
        "future": "scheduled",
        "draft": "a draft",
        "trash": "in the trash",
    }

    site = models.ForeignKey(Site, models.PROTECT, related_name="posts")
    number = models.BigIntegerField()
    article = models.OneToOneField(Article, models.PROTECT, null=True, blank=True, related_name="post")
    status = models.TextField(blank=True, db_index=True)  # WordPress's word, or "deleted"
    date = models.DateTimeField(null=True, blank=True)  # when it came or comes out
    digest = models.CharField(max_length=64, blank=True)  # of the last text that the Desk took in or sent
    problem = models.TextField(blank=True)  # why its present text could not be taken in

    class Meta:
        constraints = [models.UniqueConstraint(fields=["site", "number"], name="one_record_a_post")]

    def __str__(self) -> str:
        return f"Post {self.number}"

    @property
    def url(self) -> str:
        return f"{self.site.url}/?p={self.number}"

    @property
    def status_in_words(self) -> str:
        return self._STATUS_WORDS.get(self.status, self.status)


class Poll(Job):
    runner = "newsroom.wordpress.polling.run"
    priority = 2  # between the checks of a sweep

    site = models.ForeignKey(Site, models.PROTECT, related_name="polls")

    def __str__(self) -> str:
        return f"Poll of {self.site}"

    def on_failure(self) -> None:
        Site.objects.filter(pk=self.site_id).update(problem=self.error)


class Publication(Job):
    """Sending one release to WordPress."""

    runner = "newsroom.wordpress.publishing.run"
    priority = 1

    post = models.ForeignKey(Post, models.PROTECT, related_name="publications")
    release = models.ForeignKey(Release, models.PROTECT, related_name="+")
    answer = models.TextField(blank=True)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"Publication {self.pk}"

    @property
    def failure(self) -> str:
        return f"Sending revision {self.release.revision.number} to WordPress failed. {self.error}"

    @property
    def can_be_repeated(self) -> bool:
        article = self.release.article
        return self.status == Job.Status.FAILED and self.release.revision_id == article.revision_id

    def on_failure(self) -> None:
        from newsroom import actions

        actions.flag(self.release.article, self.failure)
