"""Sends a request of each kind through libzmq, and prints the frames of the replies."""

import json
import sys

import zmq

socket = zmq.Context().socket(zmq.REQ)
socket.connect(f"tcp://127.0.0.1:{sys.argv[1]}")


def ask(kind: str) -> list[str]:
    socket.send(b"\x02" + kind.encode() + b"1234")
    return [frame.decode("latin-1") for frame in socket.recv_multipart()]


print(json.dumps([ask(kind) for kind in sys.argv[2:]]))
