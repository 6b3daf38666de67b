"""A server on loopback that streams as the Messages API does, and fails in the ways it can.

with ClaudeServer() as claude:
    claude.play(error(529), stream(findings(...)))   # one for each request; `claude.usual` after that
    judge = claude.judge()                           # or set `claude.environment` for another process
"""

import json
import re
import socket
import struct
from collections import deque

from tests.support.web_server import LoopbackServer, answer
from verification.judges.claude import ClaudeJudge, ClaudeRewriter
from verification.sentences import split_sentences
from verification.words import content_stems

KEY = "test-key-for-the-loopback-server"
_ERROR_TYPES = {
    400: "invalid_request_error",
    401: "authentication_error",
    402: "billing_error",
    403: "permission_error",
    404: "not_found_error",
    413: "request_too_large",
    429: "rate_limit_error",
    529: "overloaded_error",
}


class Request:
    def __init__(self, handler):
        self.path, self.headers = handler.path, handler.headers
        self.body = json.loads(handler.rfile.read(int(handler.headers["Content-Length"])))
        self.evidence, self.question = (block["text"] for block in self.body["messages"][0]["content"])
        self.text = self.body["system"] + self.evidence + self.question
        self.lines = [json.loads(line) for line in self.question.split("\n") if line.startswith("{")]
        self.claims = {line["n"]: line["text"] for line in self.lines if "n" in line}
        framed = re.findall(r"<(document-\w+)>\n(.*?)\n(.*?)\n</\1>", self.evidence, re.DOTALL)
        self.documents = {json.loads(heading)["document"]: text for _, heading, text in framed}


class ClaudeServer(LoopbackServer):
    def __init__(self):
        super().__init__()
        self.url = f"http://127.0.0.1:{self.port}"
        self.environment = {"ANTHROPIC_API_KEY": KEY, "ANTHROPIC_BASE_URL": self.url}
        self.requests = []
        self.usual = stream(by_shared_words)
        self._script = deque()

    def play(self, *routes):
        self._script += routes

    def judge(self, **options):
        return ClaudeJudge(**{"api_key": KEY, "base_url": self.url, "pauses": (0, 0)} | options)

    def rewriter(self, **options):
        return ClaudeRewriter(**{"api_key": KEY, "base_url": self.url, "pauses": (0, 0)} | options)

    def serve(self, handler):
        handler.asked = Request(handler)
        self.requests.append(handler.asked)
        (self._script.popleft() if self._script else self.usual)(handler)


def finding(n, verdict="supported", *quotes, working="", explanation="The release bears on this."):
    evidence = [{"document": 1, "quote": quote} for quote in quotes]
    return {"n": n, "evidence": evidence, "working": working, "explanation": explanation, "verdict": verdict}


def findings(*each):
    return json.dumps({"findings": each})


def rewrite(sentence):
    """The rewriter's reply. An empty sentence is a cut."""
    return json.dumps({"sentence": sentence, "cut": not sentence})


def by_shared_words(request):
    """Supports a sentence where one passage has most of its words. As rewriter, cuts the sentence."""
    if not request.claims:
        return rewrite("")
    passages = [span.of(text) for text in request.documents.values() for span in split_sentences(text)]
    stems = {passage: set(content_stems(passage)) for passage in passages}
    answers = []
    for n, claim in request.claims.items():
        wanted = set(content_stems(claim))
        best = max(stems, key=lambda passage: len(wanted & stems[passage]), default="")
        supported = best and len(wanted & stems[best]) > len(wanted) / 2
        answers.append(finding(n, "supported", best) if supported else finding(n, "unsupported"))
    return findings(*answers)


def stream(reply, stop_reason="end_turn", *, thinking=False, ending="whole", usage=None):
    """`reply` is text, or a function of the request. `ending` may be closed, reset, overloaded or pings."""

    def route(handler):
        def send(kind, **fields):
            event = f"event: {kind}\ndata: {json.dumps({'type': kind, **fields})}\n\n".encode()
            handler.wfile.write(b"%x\r\n%s\r\n" % (len(event), event))

        text = reply(handler.asked) if callable(reply) else reply
        handler.begin(200, {"Content-Type": "text/event-stream", "Transfer-Encoding": "chunked"})
        counts = {"input_tokens": len(handler.asked.text) // 4, "output_tokens": 1, **(usage or {})}
        message = {"id": "msg_1", "type": "message", "role": "assistant", "content": [], "stop_reason": None}
        send("message_start", message={**message, "model": handler.asked.body["model"], "usage": counts})
        send("ping")
        if thinking:
            send("content_block_start", index=0, content_block={"type": "thinking", "thinking": ""})
            send("content_block_delta", index=0, delta={"type": "thinking_delta", "thinking": "Let me see."})
            send("content_block_stop", index=0)
        index = int(thinking)
        send("content_block_start", index=index, content_block={"type": "text", "text": ""})
        for at in range(0, len(text), 200):
            send(
                "content_block_delta", index=index, delta={"type": "text_delta", "text": text[at : at + 200]}
            )
        if ending == "whole":
            send("content_block_stop", index=index)
            delta = {"stop_reason": stop_reason, "stop_sequence": None}
            send("message_delta", delta=delta, usage={"output_tokens": len(text) // 4})
            send("message_stop")
        elif ending == "overloaded":
            send("error", error={"type": "overloaded_error", "message": "Overloaded"})
        elif ending == "reset":
            handler.connection.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
            return
        while ending == "pings" and not handler.server.owner.stopping.wait(0.05):
            send("ping")
        handler.wfile.write(b"0\r\n\r\n")

    return route


def error(status, message="It went wrong.", **headers):
    body = {"type": "error", "error": {"type": _ERROR_TYPES.get(status, "api_error"), "message": message}}
    return answer(json.dumps(body), status, content_type="application/json", **headers)


def proxy_page():
    return answer("<html><body>Sign in to the guest network</body></html>")
