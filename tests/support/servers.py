"""Local HTTP servers that stand in for a provider of language models, and for OpenAlex."""

import json
import threading
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlsplit


@dataclass
class Request:
    path: str
    query: dict
    headers: dict
    body: dict | None


@dataclass
class Raw:
    """A response as it is sent. With `stall`, nothing is sent until the server closes."""

    status: int = 200
    body: object = ""
    headers: dict = field(default_factory=dict)
    stall: bool = False


def refusal(status, message, **headers):
    return Raw(status, {"error": {"message": message, "type": "error", "code": None}}, headers)


class Server:
    """Sends what is in `queue` first, and then what `answer` makes of each request. Keeps them in `requests`."""

    def __init__(self):
        self.queue, self.requests, self._closing = [], [], threading.Event()
        outer = self

        class Handler(BaseHTTPRequestHandler):
            def do_GET(self):
                data = self.rfile.read(int(self.headers.get("Content-Length", 0)))
                address, headers = urlsplit(self.path), {name.lower(): value for name, value in self.headers.items()}
                request = Request(address.path, dict(parse_qsl(address.query)), headers, json.loads(data or "null"))
                raw = outer.respond(request)
                if raw.stall:
                    outer._closing.wait()
                    return
                body = (raw.body if isinstance(raw.body, str) else json.dumps(raw.body)).encode()
                self.send_response(raw.status)
                for name, value in (
                    {"Content-Type": "application/json", "Content-Length": len(body)} | raw.headers
                ).items():
                    self.send_header(name.replace("_", "-"), str(value))
                self.end_headers()
                self.wfile.write(body)

            def do_POST(self):
                self.do_GET()

            def log_message(self, *_):
                pass

        self._http = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self.address = f"http://127.0.0.1:{self._http.server_port}"
        threading.Thread(target=self._http.serve_forever, args=(0.01,), daemon=True).start()

    def respond(self, request):
        self.requests.append(request)
        return self.queue.pop(0) if self.queue else self.answer(request)

    def close(self):
        self._closing.set()
        self._http.shutdown()
        self._http.server_close()


class ChatServer(Server):
    """Speaks OpenAI's, Anthropic's and Ollama's chat APIs. `reply` makes the text from the request's body."""

    def __init__(self):
        super().__init__()
        self.reply = lambda body: "Ready."

    def respond(self, request):
        # litellm asks Ollama what a model can do.
        return Raw(body={}) if request.path.endswith("/api/show") else super().respond(request)

    def answer(self, request):
        text, model = self.reply(request.body), request.body["model"]
        message = {"role": "assistant", "content": text}
        bodies = {
            "/api/chat": {"model": model, "message": message, "done": True, "prompt_eval_count": 7, "eval_count": 3},
            "/v1/messages": {
                **{"id": "1", "type": "message", "role": "assistant", "model": model, "stop_reason": "end_turn"},
                "content": [{"type": "text", "text": text}],
                "usage": {"input_tokens": 7, "output_tokens": 3},
            },
            "/v1/chat/completions": {
                **{"id": "1", "object": "chat.completion", "created": 1, "model": model},
                "choices": [{"index": 0, "message": message, "finish_reason": "stop"}],
                "usage": {"prompt_tokens": 7, "completion_tokens": 3, "total_tokens": 10},
            },
        }
        return Raw(body=bodies[request.path]) if request.path in bodies else refusal(404, "No such route.")

    def settings(self, *roles, **calls):
        """The values of the `llm` settings that give this server those roles."""
        connection = {"model": "openai/test", "address": f"{self.address}/v1"}
        return {"connections": [connection], "calls": calls, **dict.fromkeys(roles, "openai/test")}


class OpenAlexServer(Server):
    """`/works`, paged by cursor, with abstracts as inverted indexes."""

    def __init__(self):
        super().__init__()
        self.works = []

    def add(self, title, abstract, **fields):
        index = {}
        for place, word in enumerate((abstract or "").split()):
            index.setdefault(word, []).append(place)
        number = len(self.works) + 1
        self.works.append(
            {
                "id": f"https://openalex.org/W{number}",
                "doi": f"https://doi.org/10.5555/{number}",
                "title": title,
                "publication_year": 2020,
                "authorships": [],
                "is_retracted": False,
                "abstract_inverted_index": index or None,
                **fields,
            }
        )

    def answer(self, request):
        size, cursor = int(request.query.get("per_page", 25)), request.query.get("cursor")
        if request.path != "/works" or not 1 <= size <= 100:
            return Raw(400, {"error": "Invalid query parameters error."})
        start = 0 if cursor in ("*", None) else int(cursor.removeprefix("at-"))
        dois = request.query.get("filter", "").removeprefix("doi:").split("|")
        works = [w for w in self.works if dois == [""] or w["doi"].removeprefix("https://doi.org/") in dois]
        page = works[start : start + size]
        following = f"at-{start + size}" if page and cursor else None
        return Raw(body={"meta": {"count": len(self.works), "next_cursor": following}, "results": page})
