"""The least that a server of shared tables could do: Tornado only passes messages on."""

import asyncio
import json
import sys
from collections import defaultdict

from tornado.web import Application
from tornado.websocket import WebSocketHandler

TABLES = defaultdict(list)


class Relay(WebSocketHandler):
    """It answers each event, and tells the other device of a move."""

    def open(self):
        self.set_nodelay(True)
        self.write_message(json.dumps([{"answered": {}, "at": 10**9, "html": ""}]))

    def on_message(self, message):
        if not message:
            self.write_message("")
            return
        event = json.loads(message)
        if event["do"] == "hello":
            self.table = TABLES[event["link"]]
            self.table.append(self)
        change = {"html": [message]}
        self.write_message(json.dumps(change | {"answered": [{"me": event["number"]}]}))
        for other in self.table if event.get("is_last") else ():
            if other is not self:
                other.write_message(json.dumps(change))


async def serve(port):
    Application([("/api/boards/.*", Relay)]).listen(port, "127.0.0.1")
    await asyncio.Event().wait()


if __name__ == "__main__":
    asyncio.run(serve(int(sys.argv[1])))
