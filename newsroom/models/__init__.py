"""The Desk's records. Read them freely; change them only through `newsroom.actions`."""

from newsroom.models.articles import Article, ArticleSource, Revision
from newsroom.models.base import writing
from newsroom.models.checks import Check, Entry, Repair, Spend, Sweep
from newsroom.models.decisions import Attestation, Event, Release
from newsroom.models.jobs import Job
from newsroom.models.policy import NewsroomPolicy
from newsroom.models.sources import Document, ReadingJob, Snapshot, Source, Upload
from newsroom.models.users import User

__all__ = [
    "Article",
    "ArticleSource",
    "Attestation",
    "Check",
    "Document",
    "Entry",
    "Event",
    "Job",
    "NewsroomPolicy",
    "ReadingJob",
    "Release",
    "Repair",
    "Revision",
    "Snapshot",
    "Source",
    "Spend",
    "Sweep",
    "Upload",
    "User",
    "writing",
]
