"""What an editor decides on the review page. A decision on a claim moves on to the next blocker."""

from django.contrib import messages
from django.shortcuts import get_object_or_404
from django.urls import reverse

from newsroom import actions, forms, permissions
from newsroom.models import Article, Attestation, Check, Document, Entry, Revision, User
from newsroom.views.base import Request, action, article_for, cleaned, number


def entry_for(request: Request, pk: int) -> Entry:
    entries = Entry.objects.filter(in_check__article__in=permissions.visible_articles(request.user))
    bulky = [f"in_check__{field}" for field in Check.BULKY]
    return get_object_or_404(entries.select_related("in_check__article").defer(*bulky), pk=pk)


@action
def accept_fix(request: Request, pk: int) -> str:
    entry = entry_for(request, pk)
    return _edited(request, entry, actions.accept_fix(request.user, entry), "Fix accepted.")


@action
def edit_sentence(request: Request, pk: int) -> str:
    entry = entry_for(request, pk)
    text = "" if "cut" in request.POST else cleaned(forms.TextForm, request).cleaned_data["text"]
    revision = actions.edit_sentence(request.user, entry, text)
    return _edited(request, entry, revision, "Sentence edited." if text.strip() else "Sentence cut.")


@action
def attest(request: Request, pk: int) -> str:
    entry = entry_for(request, pk)
    attestation = actions.attest(request.user, entry, **cleaned(forms.AttestationForm, request).cleaned_data)
    return _attested(request, entry, attestation)


@action
def point(request: Request, pk: int) -> str:
    entry = entry_for(request, pk)
    given = cleaned(forms.PassageForm, request).cleaned_data
    document, start, end = map(int, given["passage"].split(":"))
    attestation = actions.attest(
        request.user,
        entry,
        ground=Attestation.Ground.DESK_WRONG,  # the support was there to be found
        reason=given["reason"],
        passage=actions.Passage(Document(pk=document), start, end),
    )
    return _attested(request, entry, attestation)


@action
def withdraw(request: Request, pk: int) -> str:
    visible = Attestation.objects.filter(article__in=permissions.visible_articles(request.user))
    attestation = get_object_or_404(visible, pk=pk)
    actions.withdraw(request.user, attestation)
    messages.success(request, "Attestation withdrawn.")
    return f"{attestation.article.get_absolute_url()}?claim={attestation.fingerprint}"


@action
def return_to_reporter(request: Request, pk: int) -> str:
    article = article_for(request, pk)
    actions.return_to_reporter(request.user, article, cleaned(forms.NoteForm, request).cleaned_data["note"])
    messages.success(request, f"Returned to {article.author}.")
    return reverse("queue")


@action
def recheck(request: Request, pk: int) -> str:
    article = article_for(request, pk)
    actions.recheck(request.user, article)
    return article.get_absolute_url()


@action
def release(request: Request, pk: int) -> str:
    article = article_for(request, pk)
    given = cleaned(forms.ReleaseForm, request).cleaned_data
    del given["reason"]
    actions.release(request.user, article, **given)
    messages.success(request, "Released.")
    return _overview(article)


@action
def override(request: Request, pk: int) -> str:
    article = article_for(request, pk)
    given = cleaned(forms.ReleaseForm, request).cleaned_data
    del given["acknowledged"]
    actions.override(request.user, article, **given)
    messages.success(request, "Released past the gate. That is on the record.")
    return _overview(article)


@action
def clear_flag(request: Request, pk: int) -> str:
    article = article_for(request, pk)
    actions.clear_flag(request.user, article, cleaned(forms.NoteForm, request).cleaned_data["note"])
    messages.success(request, "Flag cleared.")
    return article.get_absolute_url()


@action
def assign(request: Request, pk: int) -> str:
    article = article_for(request, pk)
    chosen = cleaned(forms.ChoiceForm, request).cleaned_data["chosen"]
    holder = get_object_or_404(User, pk=chosen) if chosen else None
    actions.assign(request.user, article, holder)
    messages.success(request, f"It is now with {holder}." if holder else "It is back in the queue.")
    return article.get_absolute_url()


@action
def set_deadline(request: Request, pk: int) -> str:
    article = article_for(request, pk)
    actions.set_deadline(request.user, article, cleaned(forms.DeadlineForm, request).cleaned_data["deadline"])
    messages.success(request, "Deadline saved.")
    return reverse("article-sources", args=[pk])


def _overview(article: Article) -> str:
    return f"{article.get_absolute_url()}?claim=none"


def _onward(request: Request, entry: Entry) -> str:
    start = number(request.POST.get("from"), entry.record.span.start)
    return f"{entry.in_check.article.get_absolute_url()}?from={start}"


def _edited(request: Request, entry: Entry, revision: Revision, notice: str) -> str:
    before = entry.in_check.article.revision  # as loaded before the action
    assert before is not None
    if revision == before:
        messages.info(request, "The sentence is unchanged.")
    else:
        undo = reverse("undo", args=[revision.article_id, revision.number, before.number])
        messages.success(request, notice, extra_tags=undo)
    return _onward(request, entry)


def _attested(request: Request, entry: Entry, attestation: Attestation) -> str:
    messages.success(request, "Cleared by you.", extra_tags=reverse("withdraw", args=[attestation.pk]))
    return _onward(request, entry)
