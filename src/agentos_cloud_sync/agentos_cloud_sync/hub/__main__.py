"""`python -m agentos_cloud_sync.hub DB PORT` serves on loopback, for the benchmark."""

import sys

from agentos_cloud_sync.hub.server import Server

server = Server(sys.argv[1], port=int(sys.argv[2]))
print(server.url, flush=True)
server.run()
