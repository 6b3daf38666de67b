"""What a program may send. An unknown field is an error: a misspelt `off_the_record` must not pass."""

import base64
from typing import Annotated, Self

from pydantic import AfterValidator, AwareDatetime, BaseModel, ConfigDict, Field, model_validator

from newsroom.actions import NewSource
from newsroom.actions.base import refusing_bad_input
from verification.draft.model import Format

MAX_SOURCES = 500


def _decoded(encoded: str) -> bytes:
    try:
        return base64.b64decode("".join(encoded.split()), validate=True)  # `base64 FILE` wraps its lines
    except ValueError as error:
        raise ValueError(f"This is not base64 ({error}).") from error


def _near_our_time(moment: AwareDatetime) -> AwareDatetime:
    if not 1970 < moment.year < 3000:
        raise ValueError("The year is out of range.")
    return moment


Key = Annotated[int, Field(gt=0, lt=2**63)]
Line = Annotated[str, Field(max_length=4000, pattern=r"^[^\x00\r\n]*$")]
Moment = Annotated[AwareDatetime, AfterValidator(_near_our_time)]


class Strict(BaseModel):
    model_config = ConfigDict(extra="forbid")


class Terms(Strict):
    off_the_record: bool = False
    embargo_until: Moment | None = None


class SourceIn(Terms):
    """Give `text`, `base64` or `url`. With one of the others, `url` marks a saved copy of that cited page."""

    name: Line = Field("", description="For a file, its name with the extension.")
    text: str | None = None
    base64: str | None = Field(None, description="A file's bytes.")
    content_type: Line = ""
    url: Line = ""
    author_notes: bool = Field(False, description="The writer's own notes, labelled so in the ledger.")
    _data: bytes | None = None

    @model_validator(mode="after")
    def _has_content(self) -> Self:
        if self.text is not None and self.base64 is not None:
            raise ValueError("Give text or base64, not both.")
        if self.text is None and self.base64 is None and not self.url:
            raise ValueError("Give text, base64 or url.")
        if self.base64 is not None:
            self._data = _decoded(self.base64)
        return self

    def as_new_source(self) -> NewSource:
        details = self.model_dump(include={"url", "author_notes", "off_the_record", "embargo_until"})
        if self.text is not None:
            return NewSource.pasted(self.text, self.name, **details)
        return NewSource(self.name, self._data, self.content_type, **details)


class SourcesIn(Strict):
    sources: list[SourceIn] = Field([], max_length=MAX_SOURCES)
    library: list[Key] = Field([], max_length=MAX_SOURCES, description="Ids of sources already in the Desk.")

    def new_sources(self) -> list[NewSource]:
        return [source.as_new_source() for source in self.sources]


class FileIn(Strict):
    name: Line
    base64: str
    _data: bytes = b""

    @model_validator(mode="after")
    def _decode(self) -> Self:
        self._data = _decoded(self.base64)
        return self


class DraftIn(Strict):
    text: str | None = Field(None, description="The draft, headline included. Give this or `file`.")
    format: Format | None = Field(None, description="The format of `text`.")
    file: FileIn | None = Field(None, description="A Word, Markdown, HTML or text file.")

    @model_validator(mode="after")
    def _has_one_draft(self) -> Self:
        if (self.text is None) == (self.file is None):
            raise ValueError("Give the draft as text or as file, and not both.")
        return self

    def written(self, usual: str = "") -> tuple[str, str]:
        """The text and its format: the one given, else `usual`, else a guess."""
        from verification.draft import guess_format, load_draft

        if self.file:
            with refusing_bad_input():
                draft = load_draft(self.file._data, self.file.name)
            return draft.source, draft.format
        assert self.text is not None
        return self.text, self.format or usual or guess_format(self.text)


class ArticleIn(SourcesIn, DraftIn):
    brief: str = Field("", description="The story's facts, word budget and forbidden phrases.")
    drafter: Line = Field("", description="The model that wrote the draft.")
    deadline: Moment | None = None

    model_config = ConfigDict(
        json_schema_extra={
            "examples": [
                {
                    "text": "# Library roof mended\n\nThe repairs cost $410,000.",
                    "sources": [{"name": "release.txt", "text": "Mending the library roof cost $410,000."}],
                }
            ]
        }
    )


class RevisionIn(DraftIn):
    base: Key = Field(description="The number of the revision that was edited.")
    drafter: Line | None = Field(None, description="By default, that of the last revision.")
    note: Line = ""


class GateQuestion(Strict):
    text: str = Field(description="Exactly what would be published.")
    at: Moment | None = Field(None, description="When, for embargoes. By default, now.")
