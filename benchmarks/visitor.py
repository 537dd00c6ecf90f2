"""A visitor without a browser, who speaks Streamlit's own protocol to a server on 127.0.0.1."""

import asyncio
import gzip
import json
import random
import time
import uuid
from http.client import HTTPConnection
from http.cookies import SimpleCookie

from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.Delta_pb2 import Delta
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.asyncio.client import ClientConnection, connect
from websockets.typing import Subprotocol

_TIMEOUT = 90


async def fetch(port: int, path: str) -> bytes:
    """One request on a connection of its own. The result is the body, still compressed."""
    async with asyncio.timeout(_TIMEOUT):
        reader, writer = await asyncio.open_connection("127.0.0.1", port)
        headers = f"Host: 127.0.0.1:{port}\r\nAccept-Encoding: gzip\r\nConnection: close"
        writer.write(f"GET {path} HTTP/1.1\r\n{headers}\r\n\r\n".encode())
        reply = await reader.read()
        writer.close()
    return reply.partition(b"\r\n\r\n")[2]


class Visitor:
    def __init__(self, socket: ClientConnection, port: int, link: str, seed: int) -> None:
        self.socket, self.port, self.random = socket, port, random.Random(seed)
        self.page, _, self.query = link.partition("?")
        self.session, self.script = "", ""
        self.seen: dict[str, Delta] = {}  # the first element of each kind, label or component in the last run

    @classmethod
    async def join(cls, port: int, link: str, seed: int = 0) -> "Visitor":
        address = f"ws://127.0.0.1:{port}/_stcore/stream"
        options = {"proxy": None, "max_size": None, "ping_interval": None, "open_timeout": _TIMEOUT}
        visitor = cls(
            await connect(address, subprotocols=[Subprotocol("streamlit")], **options), port, link, seed
        )
        await visitor._run(visitor._request())
        if "chart" in visitor.seen:
            await visitor._tell_chart("mounted", True)
        return visitor

    async def move_slider(self) -> float:
        """Release the first slider somewhere new. Like the others, returns the seconds until the reply ended."""
        delta = self.seen["slider"]
        request = self._request(delta)
        state = request.rerun_script.widget_states.widgets.add(id=delta.new_element.slider.id)
        state.double_array_value.data.append(self._position())
        return await self._run(request)

    async def fetch_frames(self) -> int:
        """Ask for a batch of the first slider's frames, as static/frames.js does. Returns how many came."""
        slider, *_ = json.loads(json.loads(self.seen["chart"].new_element.bidi_component.json)["sliders"])
        positions = ",".join(str(self._position()) for _ in range(16))
        reply = await fetch(self.port, f"/frames/{slider['token']}?at={positions}")
        return len(json.loads(gzip.decompress(reply))["frames"])

    async def upload(self, content: bytes) -> None:
        """Open the File dialog, send a file, and use it."""
        await self._click("File")
        uploader, file_id = self.seen["file_uploader"], str(uuid.uuid4())
        await asyncio.to_thread(self._put, f"/_stcore/upload_file/{self.session}/{file_id}", content)
        request = self._request(uploader)
        state = request.rerun_script.widget_states.widgets.add(id=uploader.new_element.file_uploader.id)
        state.file_uploader_state_value.uploaded_file_info.add(
            name="data.csv", size=len(content), file_id=file_id
        )
        await self._run(request)
        await self._click("Use this data")

    def _put(self, path: str, content: bytes) -> None:
        connection = HTTPConnection("127.0.0.1", self.port, timeout=_TIMEOUT)
        connection.request("GET", "/_stcore/health")
        reply = connection.getresponse()
        reply.read()
        token = SimpleCookie(reply.getheader("Set-Cookie", ""))["_streamlit_xsrf"].value
        head = b'--edge\r\nContent-Disposition: form-data; name="file"; filename="data.csv"\r\n\r\n'
        headers = {"Cookie": f"_streamlit_xsrf={token}", "X-Xsrftoken": token}
        headers["Content-Type"] = "multipart/form-data; boundary=edge"
        connection.request("PUT", path, head + content + b"\r\n--edge--\r\n", headers)
        status = connection.getresponse().status
        connection.close()
        if status >= 300:
            raise RuntimeError(f"the upload failed with status {status}")

    def _position(self) -> float:
        slider = self.seen["slider"].new_element.slider
        return slider.min + slider.step * self.random.randint(
            0, round((slider.max - slider.min) / slider.step)
        )

    async def _click(self, label: str) -> float:
        request = self._request(self.seen[label])
        request.rerun_script.widget_states.widgets.add(
            id=self.seen[label].new_element.button.id, trigger_value=True
        )
        return await self._run(request)

    async def _tell_chart(self, event: str, value: object) -> float:
        chart = self.seen["chart"]
        request = self._request(chart)
        trigger = f"$$STREAMLIT_INTERNAL_KEY_{chart.new_element.bidi_component.id}__events"
        payload = json.dumps([{"event": event, "value": value}])
        request.rerun_script.widget_states.widgets.add(id=trigger, json_trigger_value=payload)
        return await self._run(request)

    def _request(self, source: Delta | None = None) -> BackMsg:
        request = BackMsg()
        request.rerun_script.page_name, request.rerun_script.query_string = self.page, self.query
        request.rerun_script.page_script_hash = self.script
        request.rerun_script.fragment_id = source.fragment_id if source else ""
        return request

    async def _run(self, request: BackMsg) -> float:
        start, seen = time.monotonic(), {}
        await self.socket.send(request.SerializeToString())
        async with asyncio.timeout(_TIMEOUT):
            while True:
                message = ForwardMsg.FromString(await self.socket.recv(decode=False))
                match message.WhichOneof("type"):
                    case "new_session":
                        self.session = message.new_session.initialize.session_id
                    case "navigation":
                        self.script = message.navigation.page_script_hash
                    case "page_info_changed":
                        self.query = message.page_info_changed.query_string
                    case "delta" if kind := message.delta.new_element.WhichOneof("type"):
                        if kind == "exception":
                            raise RuntimeError(
                                f"the page raised {message.delta.new_element.exception.message}"
                            )
                        element = message.delta.new_element
                        name = element.button.label or element.bidi_component.component_name or kind
                        seen.setdefault(name, message.delta)
                    case "script_finished" if message.script_finished != ForwardMsg.FINISHED_EARLY_FOR_RERUN:
                        self.seen |= seen
                        return time.monotonic() - start
