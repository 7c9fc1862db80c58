"""A plain MCP client over a server's pipes. Calls may overlap, from any thread."""

import itertools
import json
import subprocess
import threading
from dataclasses import dataclass


@dataclass
class Result:
    text: str
    is_error: bool


class McpClient:
    def __init__(self, command, env=None, stderr=None):
        self.process = subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=stderr, env=env
        )
        self.messages = []
        self._ids = itertools.count(1)
        self._arrived = threading.Condition()
        self._reader = threading.Thread(target=self._read, daemon=True)
        self._reader.start()

    def _read(self):
        for line in self.process.stdout:
            with self._arrived:
                self.messages.append(json.loads(line.decode()))
                self._arrived.notify_all()

    def send(self, message):
        self.process.stdin.write(
            (message if isinstance(message, bytes) else json.dumps(message).encode()) + b"\n"
        )
        self.process.stdin.flush()

    def take(self, matches, timeout=60):
        """Remove and return the first message that matches, waiting for it."""
        with self._arrived:
            found = self._arrived.wait_for(lambda: [m for m in self.messages if matches(m)], timeout)
            assert found, f"no matching message in {timeout} s"
            self.messages.remove(found[0])
            return found[0]

    def start(self, method, params=None):
        request_id = next(self._ids)
        self.send({"jsonrpc": "2.0", "id": request_id, "method": method, "params": params or {}})
        return request_id

    def reply(self, request_id, timeout=60):
        return self.take(lambda m: isinstance(m, dict) and m.get("id") == request_id, timeout)

    def request(self, method, params=None):
        return self.reply(self.start(method, params))

    def initialize(self):
        client = {"name": "tests", "version": "0"}
        self.request(
            "initialize", {"protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": client}
        )
        self.send({"jsonrpc": "2.0", "method": "notifications/initialized"})
        return self

    def start_call(self, tool, **arguments):
        return self.start(
            "tools/call", {"name": tool, "arguments": arguments, "_meta": {"progressToken": tool}}
        )

    def result(self, request_id):
        result = self.reply(request_id)["result"]
        return Result(
            "\n".join(part.get("text", "") for part in result["content"]), result.get("isError", False)
        )

    def call(self, tool, **arguments):
        return self.result(self.start_call(tool, **arguments))

    def cancel(self, request_id):
        self.send(
            {"jsonrpc": "2.0", "method": "notifications/cancelled", "params": {"requestId": request_id}}
        )

    def progress(self):
        """Remove and return the progress notifications so far."""
        with self._arrived:
            found = [m for m in self.messages if m.get("method") == "notifications/progress"]
            self.messages = [m for m in self.messages if m not in found]
        return [m["params"] for m in found]

    def close(self):
        self.process.stdin.close()
        try:
            self.process.wait(5)
        finally:
            self.process.kill()
            self._reader.join(5)
            self.process.stdout.close()
