"""What the pages' forms send. Whether it may be done is for the actions to say."""

from typing import Any

from django import forms
from django.core.files.uploadedfile import UploadedFile

from newsroom.actions import NewSource
from newsroom.errors import Refused


class Text(forms.CharField):
    def __init__(self, **options: Any) -> None:
        super().__init__(required=False, strip=False, **options)

    def to_python(self, value: Any) -> str:
        return (super().to_python(value) or "").replace("\r\n", "\n")  # browsers send every break as CRLF


class Moment(forms.DateTimeField):
    def __init__(self, **options: Any) -> None:
        super().__init__(required=False, **options)

    def validate(self, value: Any) -> None:
        if value and not 1970 < value.year < 3000:
            raise forms.ValidationError("Check the year.")


class Tick(forms.BooleanField):
    def __init__(self) -> None:
        super().__init__(required=False)


class Key(forms.IntegerField):
    """A record's key, a version or an offset."""

    def __init__(self, **options: Any) -> None:
        super().__init__(min_value=0, max_value=2**62, **options)


class Keys(forms.TypedMultipleChoiceField):
    def __init__(self) -> None:
        super().__init__(coerce=int, required=False)

    def valid_value(self, value: Any) -> bool:
        return len(value) < 18


class SourcesForm(forms.Form):
    """With any number of uploads named "files"."""

    secret_files = Keys()  # the positions of those that are off the record
    notes = Text()
    notes_name = forms.CharField(required=False)
    notes_own = Tick()
    notes_secret = Tick()
    addresses = Text()
    copy_of = forms.CharField(required=False)  # the cited link that the files or notes stand in for
    embargo_until = Moment()

    def new_sources(self) -> list[NewSource]:
        from verification.reading import MAX_SOURCE_BYTES

        given = self.cleaned_data
        shared = {"url": given["copy_of"], "embargo_until": given["embargo_until"]}
        sources = [
            NewSource(
                file.name or "",
                _read(file, MAX_SOURCE_BYTES),
                file.content_type or "",
                off_the_record=position in given["secret_files"],
                **shared,
            )
            for position, file in enumerate(self.files.getlist("files"))
        ]
        if given["notes"].strip():
            terms = {"author_notes": given["notes_own"], "off_the_record": given["notes_secret"]}
            sources.append(NewSource.pasted(given["notes"], given["notes_name"], **terms, **shared))
        return sources + [
            NewSource(url=url, embargo_until=given["embargo_until"]) for url in given["addresses"].split()
        ]

    def some_sources(self) -> list[NewSource]:
        if sources := self.new_sources():
            return sources
        raise Refused("Choose a file, paste some text or give an address.")


class DraftForm(forms.Form):
    text = Text(label="Draft")
    draft_file = forms.FileField(required=False)
    drafter = forms.CharField(required=False)

    def uploaded(self) -> tuple[str, str] | None:
        """The text and format of the uploaded draft, if there is one."""
        from verification.draft import MAX_DRAFT_BYTES, load_draft
        from verification.errors import UnusableInput

        if not (file := self.cleaned_data["draft_file"]):
            return None
        try:
            draft = load_draft(_read(file, MAX_DRAFT_BYTES), file.name)
        except UnusableInput as error:
            raise Refused(str(error)) from error
        return draft.source, draft.format


class ArticleForm(DraftForm, SourcesForm):
    library = Keys()
    brief = Text()
    deadline = Moment()


class RevisionForm(DraftForm):
    version = Key()
    note = forms.CharField(required=False)


class TextForm(forms.Form):
    text = Text()


class NoteForm(forms.Form):
    note = Text()


class BriefForm(forms.Form):
    brief = Text()
    version = Key()


class DeadlineForm(forms.Form):
    deadline = Moment()


class ChoiceForm(forms.Form):
    chosen = Key(required=False)


class AttestationForm(forms.Form):
    ground = forms.CharField(required=False)
    reason = Text()


class PassageForm(AttestationForm):
    passage = forms.RegexField(  # document:start:end
        r"^\d{1,17}:\d{1,9}:\d{1,9}\Z",
        error_messages={"required": "Select the words in the source that support the claim."},
    )


class ReleaseForm(forms.Form):
    revision = Key()
    acknowledged = Keys()
    publish_at = Moment()
    reason = Text()


class TermsForm(forms.Form):
    off_the_record = Tick()
    embargo_until = Moment()
    version = Key()


class PolicyForm(forms.Form):
    strict = Tick()
    boilerplate = Text()
    standing_facts = Text()
    version = Key()


def _read(file: UploadedFile, limit: int) -> bytes:
    if (file.size or 0) > limit:
        raise Refused(f"{file.name} is over the limit of {limit // 2**20} MB.")
    return file.read()
