"""A real Caddy, run from deploy/Caddyfile with only its addresses and its issuer changed."""

import re
import shutil
import socket
import ssl
import subprocess
from contextlib import suppress

import httpx

from tests.needs import need
from tests.servers import ROOT, free_port, wait_for

CONFIGURATION = ROOT / "deploy" / "Caddyfile"


def has_ipv6():
    with suppress(OSError), socket.create_server(("::1", 0), family=socket.AF_INET6):
        return True
    return False


def _replace_once(text, pattern, replacement):
    text, count = re.subn(pattern, replacement, text)
    assert count == 1, f"{pattern} should occur once in {CONFIGURATION}"
    return text


class Proxy:
    """Has a `url`, so callers take it for a server. `extra` is more directives for the site.

    With `https` its domain is localhost. It listens on loopback alone, and asks no certificate authority but its own.
    """

    def __init__(self, folder, servers, extra="", *, https=False, outer_proxies=""):
        program = need(shutil.which("caddy"), "Caddy")
        self.http_port, https_port = free_port(), free_port()
        self.url = f"https://localhost:{https_port}" if https else f"http://127.0.0.1:{self.http_port}"
        self.log_file = folder / "caddy.log"
        self.database_url = servers[0].database_url
        self._root_certificate = folder / "caddy" / "pki" / "authorities" / "local" / "root.crt"
        options = (
            f"local_certs\nhttp_port {self.http_port}\nhttps_port {https_port}\n"
            f"default_bind 127.0.0.1 {'[::1]' if has_ipv6() else ''}\n"
        )
        found = "".join(f"a 127.0.0.1 {server.port}\n" for server in servers)
        text = CONFIGURATION.read_text(encoding="utf-8")
        text = _replace_once(text, r"(?=skip_install_trust\n)", options)
        text = _replace_once(text, r"dynamic a server 8000 \{[^}]*\}", f"dynamic multi {{\n{found}}}")
        text = _replace_once(text, r"(?=handle /metrics)", lambda _: extra)
        (folder / "Caddyfile").write_text(text, encoding="utf-8")
        env = dict.fromkeys(("HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"), str(folder))
        env |= {"SITE_ADDRESS": "localhost" if https else f":{self.http_port}", "OUTER_PROXIES": outer_proxies}
        with self.log_file.open("ab") as log:
            self._process = subprocess.Popen([program, "run"], cwd=folder, env=env, stderr=log)
        try:
            wait_for(self._is_ready)
        except AssertionError:
            self._process.kill()
            raise

    def trust(self):
        """For a client that trusts this Caddy's issuer, and no other."""
        return ssl.create_default_context(cafile=self._root_certificate)

    def _is_ready(self):
        assert self._process.poll() is None, self.log_file.read_text()
        with suppress(httpx.TransportError):
            return httpx.get(f"{self.url}/healthz", verify=False, trust_env=False).is_success
        return False

    def stop(self):
        self._process.kill()
        self._process.wait(10)
