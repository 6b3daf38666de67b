from django.apps import AppConfig
from django.core.checks import register


class WordPressConfig(AppConfig):
    name = "newsroom.wordpress"
    verbose_name = "WordPress"

    def ready(self) -> None:
        from newsroom.actions import released
        from newsroom.jobs.queue import tick
        from newsroom.wordpress import checks, polling, publishing

        register(checks.check_connection)
        tick.connect(polling.queue_poll)
        released.connect(publishing.queue_publication)
