"""A link is two questions: does its domain exist, and what does its page say?"""

from verification.links.citing import cite, retrieve
from verification.links.settings import LinkSettings

__all__ = ["LinkSettings", "cite", "retrieve"]
