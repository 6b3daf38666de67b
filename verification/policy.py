"""The newsroom's choices that bear on a verdict."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Policy:
    strict: bool = False
    boilerplate: tuple[str, ...] = ()  # lines that assert nothing, such as a newsletter plug
    standing_facts: tuple[str, ...] = ()  # background that counts as evidence
    time_zone: str = ""  # IANA name for relative dates; empty means each message's own offset

    @property
    def name(self) -> str:
        return "strict" if self.strict else "standard"
