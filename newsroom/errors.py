class Refused(Exception):
    """The action changed nothing. The message says why, in words for the person."""


class Conflict(Refused):
    """Somebody else changed the same thing first."""


class NotSaved(Refused):
    """The database could not take the change, for instance because its disk is full."""
