"""A stand-in for a server with OpenAI's chat completions."""

import json
import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

REFUSAL = {"error": {"message": "The key k3y has no credit left."}}


class FakeModel:
    """`answer` is given the user's message, and returns text or an HTTP status.

    Like a reasoning model, it refuses a temperature and a limit.
    """

    def __init__(self):
        self.requests, self.answer = [], lambda _: "Improved the pump."
        model = self

        class Handler(BaseHTTPRequestHandler):
            def do_POST(self):
                body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
                model.requests.append({**body, "path": self.path, "key": self.headers["Authorization"]})
                answer = model.answer(body["messages"][-1]["content"])
                answer = 400 if {"temperature", "max_tokens"} & body.keys() else answer
                is_refused = isinstance(answer, int)
                completion = {"choices": [{"message": {"content": answer}}]}
                with suppress(ConnectionError):
                    self.send_response(answer if is_refused else 200)
                    self.end_headers()
                    self.wfile.write(json.dumps(REFUSAL if is_refused else completion).encode())

            def log_message(self, *_):
                pass

        self._server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self._server.server_port}"
        threading.Thread(target=self._server.serve_forever, args=[0.01], daemon=True).start()

    def close(self):
        self._server.shutdown()
        self._server.server_close()
