"""Holds a network namespace open. When its input ends, it prints how many UDP packets have come in on the interface `far`."""

import socket
import sys

IP_OVER_ETHERNET = 0x0800
PLACE_OF_PROTOCOL = 9

packets = socket.socket(socket.AF_PACKET, socket.SOCK_DGRAM, socket.htons(IP_OVER_ETHERNET))
print("ready", flush=True)
sys.stdin.readline()
packets.bind(("far", IP_OVER_ETHERNET))
print("listening", flush=True)
sys.stdin.read()

packets.setblocking(False)
count = 0
try:
    while True:
        count += packets.recv(64)[PLACE_OF_PROTOCOL] == socket.IPPROTO_UDP
except BlockingIOError:
    print(count)
