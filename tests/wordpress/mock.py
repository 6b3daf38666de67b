"""As much of WordPress as the Desk uses. The same tests run against the real one, which keeps it honest."""

import base64
import json
import re
from datetime import UTC, datetime, timedelta
from urllib.parse import parse_qsl, urlsplit

from tests.support.web_server import LoopbackServer, answer


def stamp(moment):
    return f"{moment.astimezone(UTC):%Y-%m-%dT%H:%M:%S}"


class MockWordPress(LoopbackServer):
    def __init__(self, roles):
        super().__init__()
        self.url = f"http://127.0.0.1:{self.port}"
        self.roles = roles
        self.users = dict(enumerate(roles, 1))
        self.passwords = {name: f"abcd EFGH 1234 {name}" for name in roles}
        self.items = {}
        self.requests = []  # (method, route, body)
        self.intercept = lambda method, route, respond: None  # may return a route that answers instead

    def serve(self, handler):
        query = dict(parse_qsl(urlsplit(handler.path).query))
        route = query["rest_route"].removeprefix("/wp/v2/")
        body = handler.rfile.read(int(handler.headers.get("Content-Length", 0)))
        body = json.loads(body) if handler.headers.get("Content-Type") == "application/json" else {}
        self.requests.append((handler.command, route, body))
        name, _, password = base64.b64decode(handler.headers["Authorization"][6:]).decode().partition(":")

        def respond():
            if self.passwords.get(name) != password:
                return refusal(401, "rest_not_logged_in", "You are not currently logged in.")
            return self._respond(name, handler.command, route, query, body)

        (self.intercept(handler.command, route, respond) or respond())(handler)

    def _respond(self, name, method, route, query, body):
        kind, _, rest = route.partition("/")
        if route == "users/me":
            rights = ["edit_others_posts", "edit_published_posts", "publish_posts"]
            return reply({"capabilities": dict.fromkeys(rights, self.roles[name] == "editor")})
        if kind == "users":
            return reply([{"slug": n} for key, n in self.users.items() if str(key) == query["include"]])
        if not rest and method == "GET":
            return self._list(kind, query)
        item = self.items.get(int(rest.split("/")[0])) if rest else self._create(name, kind, body)
        if item is None:
            return refusal(404, "rest_post_invalid_id", "Invalid post ID.")
        if rest.endswith("/revisions"):
            return reply([{"author": item["saved_by"]}])
        if query.get("_method") == "DELETE":
            item["status"] = "trash"
            if query.get("force"):
                del self.items[item["id"]]
        elif method == "POST":
            self._save(name, item, body, created=not rest)
        return reply(item)

    def _create(self, name, kind, body):
        number = max(self.items, default=0) + 1
        self.items[number] = {
            **{field: {"raw": ""} for field in ("title", "excerpt", "content", "caption")},
            "id": number,
            "kind": kind,
            "status": "draft",
            "author": self._number(name),
            "meta": [],
            "date_gmt": stamp(datetime.now(UTC)),
            "featured_media": 0,
            "alt_text": "",
        }
        return self.items[number]

    def _number(self, name):
        return list(self.roles).index(name) + 1

    def _save(self, name, item, body, created):
        for field, value in body.items():
            if isinstance(item[field], dict):
                value = {"raw": re.sub("</?iframe[^>]*>", "", value) if name == "filtered" else value}
            item[field] = value
        now = datetime.now(UTC)
        item |= {"saved_by": self._number(name), "modified": item["date_gmt"] if created else stamp(now)}
        if item["status"] in ("publish", "future"):
            item["status"] = "future" if item["date_gmt"] >= stamp(now + timedelta(minutes=1)) else "publish"

    def _list(self, kind, query):
        found = [item for item in reversed(self.items.values()) if item["kind"] == kind]
        if kind == "posts" and query["status"] != "any,trash":
            found = [item for item in found if item["status"] in query["status"].split(",")]
        if "include" in query:
            found = [item for item in found if str(item["id"]) in query["include"].split(",")]
        found = [item for item in found if item["modified"] > query.get("modified_after", "")]
        return reply(found[int(query.get("offset", 0)) :][: int(query["per_page"])], x_wp_total=len(found))


def reply(data, status=200, **headers):
    return answer(json.dumps(data), status, content_type="application/json", **headers)


def refusal(status, code, message):
    return reply({"code": code, "message": message, "data": {"status": status}}, status)
