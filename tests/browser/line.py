"""A slow connection, whose pace a test sets."""

import re


class Line:
    """Holds back what the page sends over its websocket, for as long as it is cut."""

    def __init__(self):
        self.is_cut, self.waiting = False, []

    def connect(self, page):
        def relay(socket):
            self.server = socket.connect_to_server()
            socket.on_message(
                lambda message: (self.waiting.append if self.is_cut else self.server.send)(message)
            )

        page.route_web_socket(re.compile("_stcore/stream"), relay)

    def mend(self):
        self.is_cut = False
        for message in self.waiting:
            self.server.send(message)

    def pass_one(self):
        self.server.send(self.waiting.pop(0))
