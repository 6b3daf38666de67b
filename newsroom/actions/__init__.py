"""Everything a person can do. Browser, admin, API and commands all come through here.

Each action takes the user first, checks their permission, then changes state and writes history in one
transaction. It raises Django's `PermissionDenied`, or `Refused` with a message for the person. Records
passed in are only identifiers: an action reads them afresh, and does not update the caller's copy.
"""

from newsroom.actions.articles import (
    assign,
    recheck,
    return_to_reporter,
    revise,
    set_brief,
    set_deadline,
    submit,
)
from newsroom.actions.attestations import Passage, attest, withdraw
from newsroom.actions.fixes import (
    accept_fix,
    accept_repair,
    edit_sentence,
    reject_repair,
    sentence_of,
    start_repair,
)
from newsroom.actions.policy import set_policy
from newsroom.actions.releases import GateClosed, clear_flag, flag, override, release, released
from newsroom.actions.sources import NewSource, add_sources, add_to_library, attach, detach, reread
from newsroom.actions.sweeps import preview_sweep, start_sweep, stop_sweep, sweep_results
from newsroom.actions.terms import set_terms, supersede
from newsroom.errors import Conflict, Refused

__all__ = [
    "Conflict",
    "GateClosed",
    "NewSource",
    "Passage",
    "Refused",
    "accept_fix",
    "accept_repair",
    "add_sources",
    "add_to_library",
    "assign",
    "attach",
    "attest",
    "clear_flag",
    "detach",
    "edit_sentence",
    "flag",
    "override",
    "preview_sweep",
    "recheck",
    "reject_repair",
    "release",
    "released",
    "reread",
    "return_to_reporter",
    "revise",
    "sentence_of",
    "set_brief",
    "set_deadline",
    "set_policy",
    "set_terms",
    "start_repair",
    "start_sweep",
    "stop_sweep",
    "submit",
    "supersede",
    "sweep_results",
    "withdraw",
]
