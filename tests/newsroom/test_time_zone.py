from newsroom.actions import NewSource

EVENING_EMAIL = b"""From: Harbor Library <press@example.org>
Date: Mon, 14 Dec 2026 21:30:00 -0800
Subject: Closure

Harbor Library will close tomorrow for repairs.
"""


def test_the_machines_zone_does_not_move_a_senders_tomorrow(checked, settings):
    settings.TIME_ZONE, settings.NEWSROOM_TIME_ZONE = "UTC", ""
    source = NewSource("closure.eml", EVENING_EMAIL)
    assert checked("Harbor Library will close Dec. 15 for repairs.", source).state == "ready"
    assert checked("Harbor Library will close Dec. 16 for repairs.", source).state == "held"
