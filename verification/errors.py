"""Failures whose message is written for the person who meets it."""


class UnusableInput(ValueError):
    """A draft, brief or source that cannot be checked. The message names the cause."""


class JudgeUnavailable(RuntimeError):
    """The judge could not start at all, so the check fails rather than guesses."""

    def __init__(self, message: str, *, worth_retrying: bool = False) -> None:
        super().__init__(message)
        self.worth_retrying = worth_retrying
