"""What DNS says of a name: where it is, or that it does not exist."""

import asyncio
from ipaddress import ip_address

import dns.asyncresolver
import dns.exception
import dns.name
import dns.nameserver
import dns.rdatatype
import dns.resolver

from verification.links.guard import Address
from verification.links.settings import LinkSettings, Resolver

PUBLIC_RESOLVERS: tuple[Resolver, ...] = (("1.1.1.1", 53), ("8.8.8.8", 53))
CONTROL_NAME = "example.com"


async def find_addresses(host: str, settings: LinkSettings) -> list[Address]:
    """The first addresses that any resolver gives; none if none does."""
    if host == "localhost":
        return [ip_address("127.0.0.1")]
    for resolver in [_resolver(server) for server in settings.resolvers] or [_system_resolver()]:
        answers = await asyncio.gather(*(_ask(resolver, host, kind, settings) for kind in ("A", "AAAA")))
        if addresses := [address for answer in answers for address in answer]:
            return addresses
    return []


async def does_not_exist(host: str, settings: LinkSettings) -> bool:
    """True only when two or more resolvers, all shown to be working, all deny the name."""
    servers = set(settings.resolvers or PUBLIC_RESOLVERS)
    if len(servers) < 2:
        return False
    return all(await asyncio.gather(*(_denies(_resolver(server), host, settings) for server in servers)))


async def _denies(resolver: dns.asyncresolver.Resolver, host: str, settings: LinkSettings) -> bool:
    name = dns.name.from_text(host)
    try:
        await resolver.resolve(name, "A", lifetime=settings.dns_deadline)
    except dns.resolver.NXDOMAIN as denial:
        # An alias to a missing name is denied too, yet exists. And a filter's denial has no zone behind it.
        zones = [
            record.name
            for response in denial.responses().values()
            for record in response.authority
            if record.rdtype == dns.rdatatype.SOA
        ]
        if denial.canonical_name == name and any(name != zone and name.is_subdomain(zone) for zone in zones):
            return bool(await _ask(resolver, CONTROL_NAME, "A", settings))
    except (dns.exception.DNSException, OSError):
        pass
    return False


async def _ask(
    resolver: dns.asyncresolver.Resolver, host: str, kind: str, settings: LinkSettings
) -> list[Address]:
    try:
        answer = await resolver.resolve(dns.name.from_text(host), kind, lifetime=settings.dns_deadline)
    except (dns.exception.DNSException, OSError):
        return []
    return [ip_address(record.to_text()) for record in answer]


def _resolver(server: Resolver) -> dns.asyncresolver.Resolver:
    resolver = dns.asyncresolver.Resolver(configure=False)
    resolver.nameservers = [dns.nameserver.Do53Nameserver(*server)]
    return resolver


def _system_resolver() -> dns.asyncresolver.Resolver:
    try:
        return dns.asyncresolver.Resolver()
    except dns.resolver.NoResolverConfiguration:
        return _resolver(PUBLIC_RESOLVERS[0])
