import threading
from http.server import ThreadingHTTPServer

HOST = "127.0.0.1"


class LoopbackServer(ThreadingHTTPServer):
    """Serves on a free port for the length of a `with` block."""

    request_queue_size = 128

    def __init__(self, handler):
        super().__init__((HOST, 0), handler)
        self.url = f"http://{HOST}:{self.server_port}"
        # Ends the wait of a handler that is being slow on purpose.
        self._stopping = threading.Event()

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *error):
        self._stopping.set()
        self.shutdown()
        self.server_close()
