"""These decide on addresses alone. No connection is opened."""

from ipaddress import ip_address

import pytest

from verification.errors import UnusableInput
from verification.links import LinkSettings
from verification.links.guard import Refused, vet_address, vet_link

NOT_PUBLIC = """
    127.0.0.1 127.0.0.1. 127.1 0x7f.1 0x7f000001 0177.0.0.1 2130706433 0 0.0.0.0 １２７.０.０.１ 127。0。0。1
    %31%32%37.0.0.1 10.1.2.3 172.16.0.1 192.168.1.1 100.64.0.1 169.254.169.254 0xa9fea9fe 168.63.129.16
    192.0.0.192 198.18.0.1 224.0.0.1 255.255.255.255 [::] [::1] [0:0:0:0:0:0:0:1] [::ffff:127.0.0.1]
    [::ffff:7f00:1] [::127.0.0.1] [64:ff9b::7f00:1] [64:ff9b::169.254.169.254] [64:ff9b:1::a00:1]
    [2002:7f00:1::] [2001:0:1:2::3] [fe80::1] [fe80::1%25eth0] [fd00:ec2::254] [fec0::1] [ff02::1]
    localhost LOCALHOST. app.localhost printer.local metadata.google.internal intranet
""".split()  # noqa: SIM905


@pytest.mark.parametrize("host", NOT_PUBLIC)
def test_every_spelling_of_a_private_address_is_refused(host):
    with pytest.raises(Refused):
        vet_link(f"http://{host}/page")


@pytest.mark.parametrize(
    "link",
    [
        "file:///etc/hostname",
        "ftp://news.test/file",
        "javascript:alert(1)",
        "http://",
        "http://[::1",
        "http://news..test/",
        "http://news.test:99999/",
        "http://news.test:0/",
        "http://news.test:port/",
        "http://news .test/",
        "http://1.2.3.4.5/",
        "http://news.test@other.test/",
        "http://news.test/\r\nHost: other.test",
        f"http://{'a' * 64}.test/",
    ],
)
def test_a_malformed_address_is_refused(link):
    with pytest.raises(Refused):
        vet_link(link)


@pytest.mark.parametrize(
    "host", ["news.test", "NEWS.test.", "93.184.216.34", "[2606:4700::1]", "[64:ff9b::808:808]"]
)
def test_a_public_address_is_allowed(host):
    assert vet_link(f"https://{host}/").port == 443


def test_an_international_name_is_encoded_as_browsers_do():
    assert vet_link("https://faß.test/").host == "xn--fa-hia.test"


@pytest.mark.parametrize(
    "exception", ["wiki.test", "wiki.test:8080", "10.0.0.0/8", "10.0.0.5", "10.0.0.5:8080"]
)
def test_an_exception_admits_only_what_it_lists(exception):
    vet_address(vet_link("http://wiki.test:8080/"), ip_address("10.0.0.5"), [exception])
    with pytest.raises(Refused):
        vet_address(vet_link("http://other.test:8080/"), ip_address("192.168.0.5"), [exception])


def test_an_exception_with_a_port_admits_no_other_port():
    with pytest.raises(Refused):
        vet_link("http://10.0.0.5:22/", ["10.0.0.5:8080"])


def test_settings_come_from_the_environment(monkeypatch):
    for name in ("DESK_OFFLINE", "DESK_RESOLVERS", "DESK_FETCH_ALLOW"):
        monkeypatch.delenv(name, raising=False)
    assert LinkSettings.from_environment() == LinkSettings(offline=False, resolvers=(), allowed=())
    monkeypatch.setenv("DESK_OFFLINE", "1")
    monkeypatch.setenv("DESK_RESOLVERS", "127.0.0.1:5301, ::1,[::1]:5302")
    monkeypatch.setenv("DESK_FETCH_ALLOW", "wiki.test,10.0.0.0/8")
    resolvers = (("127.0.0.1", 5301), ("::1", 53), ("::1", 5302))
    assert LinkSettings.from_environment() == LinkSettings(True, resolvers, ("wiki.test", "10.0.0.0/8"))
    monkeypatch.setenv("DESK_RESOLVERS", "my-router")
    with pytest.raises(UnusableInput, match="my-router"):
        LinkSettings.from_environment()
