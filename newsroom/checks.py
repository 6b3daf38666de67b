"""Settings that would otherwise fail later, in a worker, fail at start-up with a remedy."""

import os
from typing import Any

from django.conf import settings
from django.core import checks

from verification.errors import UnusableInput


def check_settings(**kwargs: Any) -> list[checks.CheckMessage]:
    from verification.links import LinkSettings

    problems = []
    try:
        LinkSettings.from_environment()
    except UnusableInput as error:
        problems.append(str(error))
    if settings.DESK_JUDGE == "claude" and not os.environ.get("ANTHROPIC_API_KEY", "").strip():
        problems.append("DESK_JUDGE is claude, but ANTHROPIC_API_KEY is not set.")
    if not settings.DATABASES["default"]["ENGINE"].endswith(("sqlite3", "postgresql")):
        problems.append("DATABASE_URL must name a PostgreSQL or SQLite database.")
    return [checks.Error(problem, hint="See docs/settings.md.", id="newsroom.E001") for problem in problems]
