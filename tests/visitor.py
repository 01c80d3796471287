"""A notebook's reader without a browser, who speaks to its kernel. For tests and benchmarks."""

import gzip
import json
import secrets
from itertools import accumulate, pairwise
from urllib.parse import quote

from websockets.sync.client import connect

from tests.serving import fetch

PROTOCOL = "v1.kernel.websocket.jupyter.org"


def message(kind, content, **header):
    header = {"msg_id": secrets.token_hex(8), "msg_type": kind, "version": "5.2", **header}
    header |= {"session": "visitor", "username": "", "date": "2026-01-01T00:00:00Z"}
    return {"header": header, "parent_header": {}, "metadata": {}, "content": content}


def pack(parts, channel="shell"):
    pieces = [channel.encode(), *(json.dumps(part).encode() for part in parts.values())]
    offsets = list(accumulate(map(len, pieces), initial=8 * (len(pieces) + 2)))
    return b"".join([*(n.to_bytes(8, "little") for n in (len(offsets), *offsets)), *pieces])


def unpack(data):
    offsets = [int.from_bytes(data[8 * i : 8 * i + 8], "little") for i in range(2, 7)]
    return [json.loads(data[start:end]) for start, end in pairwise(offsets)]


def ask_for_run(url, path, ticket=None, **headers):
    headers = {"Content_Type": "application/json", **headers}
    address = f"{url}api/seats/{ticket or secrets.token_hex(16)}"
    while (reply := fetch(address, json.dumps({"path": path}).encode(), **headers)).status == 202:
        pass
    return reply


class Visitor:
    def __init__(self, url, path, patience=90):
        self.url, self.path, self.patience = url, path, patience
        self.socket = self.ticket = None
        self.widgets = {}

    def arrive(self):
        self.ticket = secrets.token_hex(16)
        reply = ask_for_run(self.url, self.path, self.ticket)
        assert reply.status == 200, reply.status
        cells = fetch(f"{self.url}{quote(self.path)}/{self.ticket}", Accept_Encoding="gzip")
        self.html = gzip.decompress(cells.body).decode()
        return self

    def connect(self):
        """Open the websocket and fetch every widget's state."""
        address = f"ws{self.url[4:]}api/kernels/{self.ticket}/channels"
        self.socket = connect(
            f"{address}?session_id={secrets.token_hex(8)}",
            subprotocols=[PROTOCOL],
            proxy=None,
            max_size=None,
            max_queue=None,
            open_timeout=self.patience,
            ping_interval=None,
        ).__enter__()
        control = {"comm_id": secrets.token_hex(8), "data": {}}
        self.ask("comm_open", control | {"target_name": "jupyter.widget.control"})
        self.ask("comm_msg", control | {"data": {"method": "request_states"}})
        return self

    def tell(self, kind, content, version="1.0.0"):
        sent = message(kind, content)
        sent["metadata"] = {"version": version} if kind == "comm_open" else {}
        self.socket.send(pack(sent))
        return sent

    def ask(self, kind, content, version="1.0.0"):
        """Send a message, and give all that the kernel says until it has dealt with it."""
        sent, heard = self.tell(kind, content, version), []
        while True:
            header, parent, _, content = self.listen(self.patience)
            heard.append((header["msg_type"], content))
            ours = parent.get("msg_id") == sent["header"]["msg_id"]
            if ours and content.get("execution_state") == "idle":
                return heard

    def listen(self, seconds):
        parts = unpack(self.socket.recv(seconds))
        match parts[3]:
            case {"data": {"method": "update_states", "states": states}}:
                self.widgets |= {key: model["state"] for key, model in states.items()}
            case {"comm_id": key, "data": {"method": "update", "state": state}}:
                self.widgets.setdefault(key, {}).update(state)
        return parts

    def find(self, trait):
        """The first widget that has this trait."""
        return next(key for key, state in self.widgets.items() if trait in state)

    def change(self, widget, **state):
        data = {"method": "update", "state": state, "buffer_paths": []}
        return self.ask("comm_msg", {"comm_id": widget, "data": data})

    def leave(self):
        if self.socket:
            self.socket.close()
        if self.ticket:
            fetch(f"{self.url}voila/api/shutdown/{self.ticket}", b"")

    def __enter__(self):
        return self.arrive().connect()

    def __exit__(self, *_):
        self.leave()
