from pathlib import Path
from typing import Any
from zipfile import BadZipFile

from django.core.management.base import BaseCommand, CommandError, CommandParser

from newsroom.backups import restore
from newsroom.errors import Refused


class Command(BaseCommand):
    help = "Brings a backup back, into a Desk that holds no work yet."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        try:
            restore(file)
        except (Refused, OSError, BadZipFile) as error:
            raise CommandError(f"{file} was not restored. {error}") from error
        self.stdout.write("Restored. Start the Desk with `desk serve`.")
