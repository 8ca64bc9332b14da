"""Fork a writer again and again, and kill it at a random moment. Prints what it acknowledged."""

import itertools
import os
import random
import signal
import sys
import time
from pathlib import Path

from agentos_memory.lifelong import LifelongMemory

path, kills = Path(sys.argv[1]), int(sys.argv[2])
with LifelongMemory() as warm:
    warm.add([{"id": "warm", "text": "The crate was in bay 1 yesterday.", "time": "2 May 2026"}])
chance = random.Random(0)
for life in range(kills):
    ready, signal_ready = os.pipe()
    if (writer := os.fork()) == 0:
        # The first few die while they make or open the file; the others after one write at least.
        if life < 10:
            os.write(signal_ready, b".")
        memory = LifelongMemory(path)
        for number in itertools.count():
            ids = [f"{life}x{number}x{each}" for each in range(1 + number % 3)]
            memory.add({"id": id, "text": f"Crate {id} is in the yard."} for id in ids)
            os.write(1, f"{' '.join(ids)}\n".encode())
            os.write(signal_ready, b".")
    os.close(signal_ready)
    os.read(ready, 1)
    time.sleep(chance.uniform(0, 0.03))
    os.kill(writer, signal.SIGKILL)
    assert os.waitpid(writer, 0)[1] == signal.SIGKILL
    os.close(ready)
