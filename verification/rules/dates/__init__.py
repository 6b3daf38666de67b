"""Dates and times: their spellings, the calendar, and what they are the date or time of."""

from verification.rules.dates.calendar import check_dates
from verification.rules.dates.clock import check_times

__all__ = ["check_dates", "check_times"]
