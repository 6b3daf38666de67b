import logging

from django.conf import settings
from django.core.mail import send_mail

from newsroom import standing
from newsroom.models import Article, User

log = logging.getLogger(__name__)


def tell_reporter(article: Article, editor: User) -> None:
    """Does nothing where mail is not set up. The queue shows a returned article either way."""
    if not article.author.email:
        return
    link = settings.DESK_URL + article.get_absolute_url() if settings.DESK_URL else ""
    body = f"{editor} returned your article.\n\n{article.return_note}\n\n{link}"
    try:
        send_mail(f"Returned to you: {article.headline}", body, None, [article.author.email])
    except OSError as error:
        log.warning("Could not email the reporter of article %s: %s", article.pk, error)
        standing.record(None, "mail_failed", f"The email to {article.author} was not sent.", article=article)
