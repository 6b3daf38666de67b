"""Keeps secrets out of logs, and out of the failures that pages show."""

import logging
import os
import re

from django.conf import settings

_SECRET_NAME = re.compile(r"(KEY|TOKEN|PASSWORD|SECRET)$")
_SHORTEST = 8  # hiding a shorter value would garble ordinary words


def redact(text: str) -> str:
    secrets = [value for name, value in os.environ.items() if _SECRET_NAME.search(name)]
    secrets += [
        settings.SECRET_KEY,
        settings.EMAIL_HOST_PASSWORD,
        settings.DATABASES["default"].get("PASSWORD", ""),
    ]
    for secret in secrets:
        if secret and len(secret) >= _SHORTEST:
            text = text.replace(secret, "[hidden]")
    return text


class RedactingFormatter(logging.Formatter):
    def __init__(self) -> None:
        super().__init__("{asctime} {levelname} {message}", style="{")

    def format(self, record: logging.LogRecord) -> str:
        return redact(super().format(record))
