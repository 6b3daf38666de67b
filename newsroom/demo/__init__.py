"""Five stories from the town of Tidewell, which is invented, as are its people.

They are submitted as a reporter would submit them and checked for real, offline and by the local judge.
"""

from datetime import timedelta
from pathlib import Path

from django.utils import timezone

from newsroom import actions, standing
from newsroom.models import Event, User, writing

STORIES = Path(__file__).with_name("stories")
_DRAFT = "draft.md"


def load_demo() -> None:
    """Once for each data folder. The stories are not the admin's, so the admin alone may sign them off."""
    with writing():
        if Event.objects.filter(action="demo").exists():
            return
        reporter, _ = User.objects.get_or_create(
            username="demo-reporter",
            defaults={"first_name": "Demo", "last_name": "Reporter", "password": "!"},
        )
        for hours, folder in enumerate(sorted(STORIES.glob("[0-9]-*")), 2):
            files = sorted(path for path in folder.iterdir() if path.name != _DRAFT)
            article = actions.submit(
                reporter,
                (folder / _DRAFT).read_text(encoding="utf-8"),
                "markdown",
                new_sources=[actions.NewSource(path.name, path.read_bytes()) for path in files],
                deadline=timezone.now().replace(minute=0, second=0, microsecond=0) + timedelta(hours=hours),
            )
            article.checks.update(demo=True)
            standing.record(None, "demo", "This story and its people are invented.", article=article)
