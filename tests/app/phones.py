"""Phones that call the room's real routes, with no server between."""

import asyncio
import json
import secrets

from starlette.routing import Router

from mapmle_ui.room import web

_ROUTER = Router(web.routes(lambda address: f"/{address}"))


def request(method, path, body=b"", address="192.0.2.1"):
    """The status and the body. `address` only labels the request, which never leaves this process."""
    sent = []

    async def receive():
        return {"type": "http.request", "body": body}

    async def send(message):
        sent.append(message)

    scope = {"type": "http", "method": method, "path": path, "headers": [], "client": (address, 1)}
    asyncio.run(_ROUTER({**scope, "query_string": b""}, receive, send))
    return sent[0]["status"], sent[1]["body"].decode()


class Phone:
    def __init__(self, code, address="192.0.2.1"):
        self.code, self.address, self.token = code, address, secrets.token_hex(12)
        self.heard = ""  # All that the server has ever sent it.
        self.question = None
        self.poll()

    def poll(self, **message):
        body = json.dumps({"token": self.token, **message}).encode()
        self.status, text = request("POST", f"/join/{self.code}", body, self.address)
        reply = json.loads(text)
        self.heard += text
        self.question = reply.get("question", self.question)
        self.complaint = reply.get("problem") or reply["refusal"]
        return self.question

    def send(self, answer):
        """It answers the question that it last saw."""
        self.poll(question=self.question["id"], answer=answer)
        return self
