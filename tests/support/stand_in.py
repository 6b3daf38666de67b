"""Settings for a real Desk whose judge is a stand-in. The draft's own words direct it."""

import os
import signal
import time

from django.apps import AppConfig

from newsroom.settings import *  # noqa: F403
from newsroom.settings import DATA_DIR, INSTALLED_APPS
from tests.support.desk import ENDLESS, FATAL

INSTALLED_APPS = [*INSTALLED_APPS, "tests.support.stand_in.StandInConfig"]
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]


class StandInConfig(AppConfig):
    name = "tests.support"

    def ready(self):
        from newsroom.jobs import judging
        from tests.support.judges import Credulous

        class StandIn(Credulous):
            def hear(self, claims, corpus, memo, progress):
                sentences = [claim.sentence.text for claim in claims]
                with (DATA_DIR / "heard.log").open("a") as log:
                    log.write(f"{os.getpid()} {sentences[0]}\n")
                if FATAL in sentences:
                    os.kill(os.getpid(), signal.SIGKILL)
                while ENDLESS in sentences and not (DATA_DIR / "go").exists():
                    progress("Waiting", 0, 1)
                    time.sleep(0.1)
                time.sleep(float(os.environ.get("STAND_IN_SECONDS", 0)))
                return super().hear(claims, corpus, memo, progress)

        judging.configured = lambda demo=False: StandIn()
