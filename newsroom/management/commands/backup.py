from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.utils import timezone

from newsroom.backups import back_up
from newsroom.errors import Refused


class Command(BaseCommand):
    help = "Writes the database and every original to one zip file. The Desk may keep running."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", nargs="?", type=Path, default=Path(), help="a new file, or a folder")

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        if file.is_dir():
            file /= f"desk-{timezone.localtime():%Y%m%d-%H%M%S}.zip"
        try:
            damaged = back_up(file)
        except (Refused, OSError) as error:
            raise CommandError(f"No backup was written. {error}") from error
        self.stdout.write(f"Wrote {file}. It holds off-the-record sources and the Desk's secret: guard it.")
        if damaged:
            raise CommandError(f"These originals are missing from storage, or altered: {', '.join(damaged)}")
