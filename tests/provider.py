"""npm's oidc-provider, and sites that sign in through it."""

import json
import subprocess
import uuid
from urllib.parse import parse_qsl

import httpx

from tests.callers import Visitor, ok
from tests.needs import need_node, need_package
from tests.servers import ROOT, free_port


def person(name=None, **claims):
    return {"sub": uuid.uuid4().hex, **({"name": name} if name else {}), **claims}


class Provider:
    def __init__(self):
        need_package("oidc-provider")
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
        self._process = subprocess.Popen([need_node(), ROOT / "tests/provider.js"], text=True, **pipes)
        self.url = next(line for line in self._process.stdout if line.startswith("Serving")).split()[1]

    def stop(self):
        self._process.communicate(timeout=20)

    def fail(self, faults):
        """By path: `drop`, `hang`, or a `status` and a `body`."""
        httpx.post(f"{self.url}/faults", json=faults, verify=False)

    def site(self, **settings):
        """The keywords with which to start a server as a new client."""
        port = free_port()
        url = f"http://127.0.0.1:{port}"
        client = ok(httpx.post(f"{self.url}/reg", json={"redirect_uris": [f"{url}/sso"]}, verify=False), 201)
        oidc = {"ISSUER": self.url, "CLIENT_ID": client["client_id"], "CLIENT_SECRET": client["client_secret"]}
        own = {f"OIDC_{name}": value for name, value in oidc.items()} | {"PUBLIC_URL": url} | settings
        return {"port": port} | {f"KLONDIKE_{name}": value for name, value in own.items()}


class Browser(Visitor):
    """Does what the pages do, with cookies."""

    def visit(self, claims, meddle=lambda url: url, **options):
        """What the provider sends the browser back with. With no claims, the person declines."""
        url = meddle(httpx.URL(ok(self.post("/sign-on", json=options), 201)["url"]))
        with httpx.Client(verify=False) as there:
            form = there.get(url, follow_redirects=True).url
            resume = there.post(form, data={"claims": json.dumps(claims)}).next_request
            query = dict(parse_qsl(there.send(resume).next_request.url.query.decode()))
        return {name: query[name] for name in ("state", "code", "error") if name in query}

    def preview(self, reply):
        return self.post("/sign-on/preview", json=reply)

    def finish(self, reply, **more):
        return self.post("/sign-on/finish", json={"state": reply["state"], **more})

    def sign_on(self, claims, outcome, **options):
        reply = self.visit(claims, **options)
        assert ok(self.preview(reply)) == {"outcome": outcome}
        player = ok(self.finish(reply))
        self.id = player["id"]
        return player

    def me(self):
        return ok(self.get("/sessions/current"))["player"]
