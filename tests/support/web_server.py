"""A web server on loopback whose pages a test supplies."""

import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"

    def do_GET(self):
        self.close_connection = True
        with suppress(OSError):  # the client may hang up first
            self.server.owner.serve(self)

    do_POST = do_GET

    def begin(self, status, headers):
        self.send_response(status)
        for name, value in {"Connection": "close", **headers}.items():
            self.send_header(name, str(value))
        self.end_headers()

    def log_message(self, *arguments):
        pass


class LoopbackServer:
    """Use it in a `with` block. Subclasses define `serve(handler)`."""

    def __init__(self, tls=None):
        self.stopping = threading.Event()
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), Handler, bind_and_activate=False)
        self._server.request_queue_size = 64
        self._server.server_bind()
        self._server.server_activate()
        self._server.owner = self
        if tls:
            self._server.socket = tls.wrap_socket(self._server.socket, server_side=True)
        self.port = self._server.server_port

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *exception):
        self.stopping.set()
        self._server.shutdown()
        self._server.server_close()


class WebServer(LoopbackServer):
    def __init__(self, tls=None):
        super().__init__(tls)
        self.routes = {}  # path: function of the handler
        self.requests = []  # (path, headers)

    def serve(self, handler):
        self.requests.append((handler.path, handler.headers))
        self.routes.get(handler.path, answer(status=404))(handler)

    def add(self, path, route, host="news.test"):
        """Serve `route` at `path`, and return its address."""
        self.routes[path] = route
        return f"http://{host}:{self.port}{path}"

    def silence(self, handler):
        self.stopping.wait()

    def drip(self, start):
        """Sends `start` raw, then a space now and then, for ever."""

        def route(handler):
            handler.wfile.write(start)
            while not self.stopping.wait(0.05):
                handler.wfile.write(b" ")

        return route


def answer(body=b"", status=200, **headers):
    body = body.encode() if isinstance(body, str) else body
    headers = {name.replace("_", "-").title(): value for name, value in headers.items()}

    def route(handler):
        handler.begin(status, {"Content-Type": "text/html", "Content-Length": len(body), **headers})
        handler.wfile.write(body)

    return route


def page(*paragraphs):
    return f"<html><body><article>{''.join(f'<p>{text}</p>' for text in paragraphs)}</article></body></html>"
