"""A DNS resolver on loopback whose records a test supplies."""

import socketserver
import threading

import dns.message
import dns.rcode
import dns.rdatatype
import dns.rrset

from verification.links.domains import CONTROL_NAME

SILENCE, SERVFAIL, FILTERED, DANGLING_ALIAS = "silence", "servfail", "filtered", "dangling alias"


class DnsServer:
    """`records` maps a name to its addresses, or to one of the behaviours above. Other names do not exist."""

    def __init__(self, records=None):
        self.records = {CONTROL_NAME: ["127.0.0.1"], **(records or {})}
        self.queries = []
        self._server = socketserver.UDPServer(("127.0.0.1", 0), self._handle)
        self.address = self._server.server_address

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *exception):
        self._server.shutdown()
        self._server.server_close()

    def _handle(self, request, client, server):
        query = dns.message.from_wire(request[0])
        question = query.question[0]
        name = question.name.to_text(omit_final_dot=True)
        self.queries.append(name)
        record = self.records.get(name)
        response = dns.message.make_response(query)
        if record == SILENCE:
            return
        if record == SERVFAIL:
            response.set_rcode(dns.rcode.SERVFAIL)
        elif isinstance(record, list):
            kind = dns.rdatatype.to_text(question.rdtype)
            if addresses := [address for address in record if (":" in address) == (kind == "AAAA")]:
                response.answer.append(dns.rrset.from_text(question.name, 60, "IN", kind, *addresses))
        else:
            response.set_rcode(dns.rcode.NXDOMAIN)
            if record == DANGLING_ALIAS:
                response.answer.append(dns.rrset.from_text(question.name, 60, "IN", "CNAME", "gone.test."))
            if record != FILTERED:
                zone = "ns.test. admin.test. 1 60 60 60 60"
                response.authority.append(dns.rrset.from_text(question.name.parent(), 60, "IN", "SOA", zone))
        request[1].sendto(response.to_wire(), client)
