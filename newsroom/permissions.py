"""Who may do what. Actions enforce these; pages ask them in order to show the right buttons."""

from django.core.exceptions import PermissionDenied
from django.db.models import Exists, OuterRef, Q, QuerySet

from newsroom.models import Article, ArticleSource, Document, Source, Upload, User


def require(allowed: bool, message: str) -> None:
    if not allowed:
        raise PermissionDenied(message)


def is_member(user: User) -> bool:
    """Also safe for Django's anonymous user, as are all the tests here."""
    return user.is_active


def is_editor(user: User) -> bool:
    return is_member(user) and user.is_editor


def is_admin(user: User) -> bool:
    return is_member(user) and user.is_admin


def visible_articles(user: User) -> QuerySet[Article]:
    """A reporter sees their own articles and those handed to them: a draft may hold confidences."""
    if is_editor(user):
        return Article.objects.all()
    if not is_member(user):
        return Article.objects.none()
    return Article.objects.filter(Q(author=user) | Q(holder=user))


def can_work_on(user: User, article: Article) -> bool:
    """See it, revise it, add sources to it and have it checked."""
    return is_editor(user) or (is_member(user) and user.pk in (article.author_id, article.holder_id))


def wrote(user: User, article: Article) -> bool:
    return article.writers.filter(pk=user.pk).exists()


def can_sign_off(user: User, article: Article) -> bool:
    """Attest or release. Nobody signs off their own work while there is another editor to ask."""
    if not is_editor(user):
        return False
    others = User.objects.filter(is_active=True).exclude(role=User.Role.REPORTER).exclude(pk=user.pk)
    return not wrote(user, article) or not others.exists()


def can_loosen(user: User, article: Article) -> bool:
    """Detach a source or loosen the brief, which after a check could make a blocker vanish."""
    return is_editor(user) or (can_work_on(user, article) and article.last_check_id is None)


def visible_sources(user: User) -> QuerySet[Source]:
    """An unread source counts as off the record, since it may turn out to say that it is."""
    if is_editor(user):
        return Source.objects.all()
    if not is_member(user):
        return Source.objects.none()
    public = Q(off_the_record=False) & ~Q(status=Source.Status.PENDING)
    return Source.objects.filter(public | Exists(Upload.objects.filter(source=OuterRef("pk"), user=user)))


def can_see_source(user: User, source: Source) -> bool:
    return visible_sources(user).filter(pk=source.pk).exists()


def can_see_document(user: User, document: Document) -> bool:
    if document.source:
        return can_see_source(user, document.source)
    return visible_articles(user).filter(checks__snapshots=document.snapshot_id).exists()


def upload_seen_by(user: User, source: Source) -> Upload:
    """Whose name and file name to show. Holding a copy does not reveal who else has one.

    Prefetch `uploads__user` for a list.
    """
    uploads = list(source.uploads.all())
    return next((upload for upload in uploads if upload.user_id == user.pk), uploads[0])


def can_set_terms(user: User, source: Source) -> bool:
    return is_editor(user) or (is_member(user) and source.uploads.filter(user=user).exists())


def can_loosen_terms(user: User, source: Source) -> bool:
    """A reporter may undo a slip only on a source that is theirs alone and that no check has used."""
    if is_editor(user):
        return True
    checked = ArticleSource.objects.filter(source=source, article__last_check__isnull=False)
    return (
        can_set_terms(user, source)
        and not source.uploads.exclude(user=user).exists()
        and not checked.exists()
    )
