from django import template

from newsroom.wordpress.models import Site

register = template.Library()


@register.simple_tag
def wordpress_problem() -> str:
    site = Site.connected()
    return site.problem if site else ""
