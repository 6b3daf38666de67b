"""Sources' dates in their senders' own time, on which a word such as "tomorrow" depends.

A date column keeps only the instant. The offset survives in each document's details.
"""

from collections.abc import Iterable
from datetime import datetime

from django.db.models import F

from newsroom.models import Document, Source


def restore_offsets(sources: Iterable[Source]) -> None:
    """Gives each `date` its sender's offset again, in one query. Show it with the `as_written` filter."""
    dated = [source for source in sources if source.date]
    documents = Document.objects.filter(source__in=dated, reading=F("source__reading"))
    # A source has the date of its first document, which this order leaves in the dictionary.
    written = dict(documents.order_by("-pk").values_list("source", "details__date"))
    for source in dated:
        if date := written.get(source.pk):
            source.date = datetime.fromisoformat(date)
