"""Stands in for a guest's TUI: says what it was given, then relays frames as lines of hex."""

import json
import os
import socket
import sys
import threading

game = socket.socket(fileno=json.loads(os.environ["FDP_GUEST"])["fd"])
print(json.dumps({"argv": sys.argv[1:], "env": dict(os.environ), "pid": os.getpid()}), flush=True)


def upwards():
    for line in sys.stdin:
        if line.strip() == "size":
            print(*os.get_terminal_size(), flush=True)
        else:
            game.sendall(bytes.fromhex(line))
    os._exit(0)


threading.Thread(target=upwards, daemon=True).start()
while data := game.recv(65536):
    print(data.hex(), flush=True)
os._exit(0)
