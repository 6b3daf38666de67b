import pytest

from tests.support.dns_server import DANGLING_ALIAS, FILTERED, SERVFAIL, SILENCE
from verification.links.domains import CONTROL_NAME

LINK = "https://invented.test/story"


def test_a_domain_that_both_resolvers_deny_does_not_exist(snapshot):
    assert snapshot(LINK).outcome == "no_such_domain"


@pytest.mark.parametrize("doubt", [SILENCE, SERVFAIL, FILTERED, DANGLING_ALIAS, []])
def test_any_doubt_from_one_resolver_is_not_fabrication(snapshot, resolvers, doubt):
    resolvers[1].records["invented.test"] = doubt
    assert snapshot(LINK, dns_deadline=0.2).outcome == "not_retrieved"


def test_a_resolver_that_denies_the_control_name_is_not_believed(snapshot, resolvers):
    del resolvers[0].records[CONTROL_NAME]
    assert snapshot(LINK).outcome == "not_retrieved"


def test_one_resolver_listed_twice_is_not_two(snapshot, resolvers):
    assert snapshot(LINK, resolvers=(resolvers[0].address,) * 2).outcome == "not_retrieved"


def test_offline_makes_no_query(snapshot, resolvers, web):
    assert snapshot(f"http://news.test:{web.port}/", offline=True).outcome == "not_retrieved"
    assert snapshot(f"http://127.0.0.1:{web.port}/", offline=True).outcome == "refused"
    assert snapshot("http://news..test/", offline=True).outcome == "refused"
    assert not (resolvers[0].queries or resolvers[1].queries or web.requests)
