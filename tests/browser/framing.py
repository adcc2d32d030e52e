"""Another site, whose one page frames some of ours."""

import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


@contextmanager
def framing_site(*urls):
    """Gives its address. Its host is `localhost`, which to a browser is another site than 127.0.0.1."""

    class Page(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(200)
            self.send_header("Content-Type", "text/html")
            self.end_headers()
            self.wfile.write(
                "".join(f'<iframe src="{url}" width="400" height="300"></iframe>' for url in urls).encode()
            )

    with ThreadingHTTPServer(("127.0.0.1", 0), Page) as site:
        threading.Thread(target=site.serve_forever, daemon=True).start()
        try:
            yield f"http://localhost:{site.server_port}/"
        finally:
            site.shutdown()
