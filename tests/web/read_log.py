"""Prints a log's messages, and the count in its summary if it has one."""

import json
import sys

from mcap.exceptions import EndOfFile
from mcap.reader import NonSeekingReader, make_reader

messages: list[object] = []
count: int | None = None
with open(sys.argv[1], "rb") as file:
    try:
        for schema, channel, message in NonSeekingReader(file, validate_crcs=True).iter_messages(log_time_order=False):
            assert json.loads(schema.data)["type"] == "object" and channel.message_encoding == "json"
            messages.append([channel.topic, message.sequence, message.publish_time, json.loads(message.data)])
        file.seek(0)
        count = make_reader(file).get_summary().statistics.message_count
        file.seek(0)
        assert count == len(list(make_reader(file).iter_messages()))
    except EndOfFile:
        pass
print(json.dumps({"messages": messages, "count": count}))
