"""The product's settings, kept away from any real data folder, network or key."""

import atexit
import os
import shutil
import tempfile

_folder = tempfile.mkdtemp(prefix="desk-tests-")
atexit.register(shutil.rmtree, _folder, ignore_errors=True)
os.environ |= {"DESK_DATA_DIR": _folder, "DESK_OFFLINE": "1", "DESK_TIME_ZONE": "America/New_York"}
for _name in ("ANTHROPIC_API_KEY", "DESK_URL", "DESK_JUDGE", "DESK_STORAGE", "DESK_EMAIL_URL"):
    os.environ.pop(_name, None)
for _name in ("URL", "USER", "PASSWORD"):
    os.environ.pop(f"DESK_WORDPRESS_{_name}", None)

from newsroom.settings import *  # noqa: E402, F403

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
DESK_RETRY_SECONDS = 0
