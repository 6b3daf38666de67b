import socket
from dataclasses import replace

import pytest

from tests.support.dns_server import DnsServer
from tests.support.web_server import WebServer
from verification.links import LinkSettings, cite


@pytest.fixture(autouse=True)
def only_our_servers(monkeypatch, web):
    """Even with the guard broken, no test may open a connection to anything but its own servers."""
    connect, strays = socket.socket.connect, []
    ours = {("127.0.0.1", web.port)}

    def guarded(self, address):
        if self.type == socket.SOCK_STREAM and address not in ours:
            strays.append(address)
            raise ConnectionRefusedError
        return connect(self, address)

    monkeypatch.setattr(socket.socket, "connect", guarded)
    yield ours
    assert not strays


@pytest.fixture
def web():
    with WebServer() as server:
        yield server


@pytest.fixture
def resolvers():
    with DnsServer({"news.test": ["127.0.0.1"]}) as one, DnsServer({"news.test": ["127.0.0.1"]}) as other:
        yield one, other


@pytest.fixture
def link_settings(resolvers):
    return LinkSettings(resolvers=tuple(resolver.address for resolver in resolvers), allowed=("news.test",))


@pytest.fixture
def snapshot(link_settings):
    return lambda url, **changes: cite([url], replace(link_settings, **changes))[0]
