from django.apps import AppConfig
from django.core.checks import register


class NewsroomConfig(AppConfig):
    name = "newsroom"

    def ready(self) -> None:
        from newsroom.checks import check_settings

        register(check_settings)
