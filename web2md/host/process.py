"""The native host: relays between any number of TCP clients and one browser profile."""

from __future__ import annotations

import asyncio
import contextlib
import re
import sys
from collections.abc import Callable
from functools import cached_property
from typing import TYPE_CHECKING, BinaryIO

from .. import VERSION
from ..config.home import ensure_home, preferred_port
from ..config.host_lists import Guard
from ..config.log import log, log_fault
from ..config.pause import interruption, is_paused, refuse_if_paused, set_paused
from ..config.settings import Settings, load_settings
from ..config.upgraded import refuse_if_upgraded
from ..core import limits
from ..core.background import claim_standard_streams, in_thread, pump
from ..core.clock import abandon, within
from ..core.document import NOT_READ
from ..core.errors import BridgeError, redact
from ..core.urls import normalize_url
from ..relay import endpoints, frames, handshake
from ..relay.channel import WAIT_FOR_IT, Channel
from ..relay.frames import FrameError, Message
from ..relay.scheduler import Client, Scheduler
from .listener import accept_forever, listen
from .open_tab import OpenTab, refuse_if_off
from .outbox import Outbox

if TYPE_CHECKING:
    from .extension_pages import Panel

MAX_REQUESTS_PER_CLIENT = 1000
MAX_OPEN_HANDSHAKES = 64
MAX_NAMED_FRAMES = 5
MAX_SHOWN_URL = 2000  # a Japanese letter takes nine
# The extension keeps its own deadline; this one frees the slot if the extension hangs.
EXTENSION_SECONDS = limits.PAGE_SECONDS + 15
# How soon a pause made in another profile's popup is noticed.
PAUSE_CHECK_SECONDS = 1.0

Send = Callable[[Message], None]


class Host:
    def __init__(self, to_browser: BinaryIO, port: int) -> None:
        self._to_browser = to_browser
        self._port = port
        self._browser = Channel(self._send_to_browser)
        self._scheduler = Scheduler(Settings())
        self._open_tab = OpenTab(self._ask_browser, self._ask_under)
        self._about: Message = {}
        self._greeted = asyncio.Event()
        self._calls: set[asyncio.Task[None]] = set()
        self._reading: dict[asyncio.Task[None], str] = {}  # the URL of each request, oldest first
        self._crawled: dict[asyncio.Task[None], int] = {}  # for those that show a crawl: its pages so far
        self._in_handshake: list[asyncio.StreamWriter] = []  # oldest first
        self._paused = is_paused()
        self._running_lock: BinaryIO | None = None

    @cached_property
    def _panel(self) -> Panel:
        from .extension_pages import Panel  # it loads the history, which a host that only relays never needs

        return Panel()

    def on_browser_message(self, message: Message) -> None:
        if message.get("op") == "hello":
            self._greet(message)
        elif message.get("op") == "call":
            task = asyncio.create_task(self._answer_call(message))
            self._calls.add(task)
            task.add_done_callback(self._calls.discard)
        else:
            self._browser.settle(message)

    def _greet(self, message: Message) -> None:
        profile = re.sub(r"[^0-9a-z]", "", str(message.get("profile")).lower())[:8]
        try:
            self._running_lock = endpoints.mark_running(profile, self._port)
            endpoints.publish(profile, self._port)
        except OSError as error:
            # No client could find this host, so stop it. The event loop would swallow any other exception.
            raise SystemExit(_report_fatal(error)) from None
        self._about = {"version": VERSION, "extension": str(message.get("version"))[:32], "profile": profile}
        self._greeted.set()
        state = {"port": self._port, "version": VERSION, "paused": self._paused}
        self._send_to_browser({"op": "ready", **state, **limits.FOR_EXTENSION})
        self._watch_pause()

    def _watch_pause(self) -> None:
        asyncio.get_running_loop().call_later(PAUSE_CHECK_SECONDS, self._watch_pause)
        self._follow_pause()

    def _follow_pause(self) -> None:
        if self._paused != (paused := is_paused()):
            self._paused = paused
            # A host that was started only to move the switch must send nothing but its reply.
            if self._greeted.is_set():
                self._send_to_browser({"op": "paused", "paused": paused})
        for work in reversed(self._reading) if paused else ():
            work.cancel()

    async def _answer_call(self, message: Message) -> None:
        """A call from the popup or the dashboard."""
        reply: Message = {"id": message.get("id")}
        try:
            reply["result"] = await self._call(str(message.get("name")), message.get("arguments") or {})
        except Exception as error:
            reply["error"] = _reported(error)
        self._send_to_browser(reply)

    async def _call(self, name: str, arguments: Message) -> Message:
        if name == "convert":
            seen = await self._open_tab.for_user(arguments["tabId"])
            arguments = {"seen": seen, "full": bool(arguments.get("full")), "profile": self._about["profile"]}
        if name == "pause":
            set_paused(bool(arguments["paused"]), arguments.get("at"))
        elif name != "status":
            refuse_if_upgraded("Reload the extension at chrome://extensions.")
            panel = self._panel  # made on this thread, so that two calls cannot each make one
            return await in_thread(lambda: panel.answer(name, arguments))
        self._follow_pause()
        urls = [*self._reading.values(), *self._open_tab.shown]
        crawls = {_for_popup(self._reading[work]): pages for work, pages in self._crawled.items()}
        activity: Message = {"reading": list(map(_for_popup, urls)), **({"crawls": crawls} if crawls else {})}
        activity.update(("tab", _for_popup(url)) for url in self._open_tab.shown)
        return {**self._about, "port": self._port, "paused": self._paused, **activity}

    def withdraw(self) -> None:
        if self._about:
            endpoints.withdraw(self._about["profile"], self._port)

    async def serve_client(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        outbox = Outbox(writer, self._scheduler.admit)
        client = Client(outbox.has_room)
        tasks: dict[int, asyncio.Task[None]] = {}

        async def answer(request_id: int, request: Message) -> None:
            def send(message: Message) -> None:
                outbox.send({**message, "id": request_id})

            try:
                await self._perform(client, request, send)
            except Exception as error:
                send({"error": _reported(error)})
            finally:
                tasks.pop(request_id, None)

        try:
            await within(limits.HANDSHAKE_SECONDS, self._admit(reader, writer))
            while (request := await frames.receive(reader, limits.MAX_REQUEST_FRAME)) is not None:
                request_id = request.get("id")
                if not isinstance(request_id, int):
                    raise FrameError("a request has no id")
                if request.get("op") == "cancel":
                    if task := tasks.pop(request_id, None):
                        task.cancel()
                elif request_id in tasks or len(tasks) >= MAX_REQUESTS_PER_CLIENT:
                    raise FrameError("a client repeats an id, or has too many requests open")
                else:
                    tasks[request_id] = asyncio.create_task(answer(request_id, request))
        except (BridgeError, FrameError, asyncio.TimeoutError, OSError, asyncio.CancelledError):
            pass
        finally:
            writer.transport.abort()
            # Queued requests first, or cancelling a running one would start them.
            for task in reversed(list(tasks.values())):
                task.cancel()

    async def _admit(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        self._in_handshake.append(writer)
        # Drop the oldest, so that connections which never do the handshake cannot keep a real client out.
        if len(self._in_handshake) > MAX_OPEN_HANDSHAKES:
            self._in_handshake.pop(0).transport.abort()
        try:
            await self._greeted.wait()
            await handshake.admit(reader, writer, self._port, self._about)
        finally:
            if writer in self._in_handshake:
                self._in_handshake.remove(writer)

    async def _perform(self, client: Client, request: Message, send: Send) -> None:
        operation = request.get("op")
        if operation == "ping":
            await self._refuse_old_worker()
            return send({"result": await self._ask_browser({"op": "ping"})})
        if operation == "focus":
            refuse_if_off()
            return send({"result": await self._ask_browser({"op": "focus"})})
        if operation == "tab":
            return send({"result": await self._open_tab.for_agent()})
        if operation not in ("fetch", "render", "show"):
            raise BridgeError(
                "invalid_argument", "the request is not ping, fetch, render, show, tab or focus"
            )
        refuse_if_paused()
        url = normalize_url(str(request.get("url", "")))
        work = asyncio.create_task(
            _until_cancelled() if operation == "show" else self._in_turn(client, request, url, send)
        )
        self._reading[work] = url
        if operation == "show" and isinstance(pages := request.get("pages"), int):
            self._crawled[work] = pages
        try:
            await asyncio.wait([work])
        finally:
            del self._reading[work]
            self._crawled.pop(work, None)
            abandon(work)
        if work.cancelled():
            raise interruption()
        return work.result()

    async def _in_turn(self, client: Client, request: Message, url: str, send: Send) -> None:
        self._scheduler.settings = load_settings()
        result = await self._scheduler.run(
            client,
            url,
            lambda: self._ask_guarded(request, url),
            lambda result: (result.get("status", 0), result.get("headers") or {}),
            lambda is_queued: send({"queued": is_queued}),
        )
        send({"result": result})  # here, so that the outbox counts it before the next request starts

    async def _ask_guarded(self, request: Message, url: str) -> Message:
        # Read again, since the lists may have changed while the request was queued.
        guard = Guard(load_settings().policy, normalize_url(str(request.get("asked") or url)))
        guard.check_url(url)
        try:
            return await self._ask_under(guard, {**request, "url": url})
        except BridgeError as error:
            if error.code == "tab_timeout":
                await self._refuse_old_worker()
            raise

    async def _refuse_old_worker(self) -> None:
        """A browser that is restarted after an upgrade keeps running the worker that it had stored.

        One of 0.1 reports the new files' version, but can read no page with them. It has no `focus`.
        """
        try:
            await self._ask_browser({"op": "focus"})
        except BridgeError as error:
            if error.code != "version_mismatch":
                raise
            step = "Reload the extension at chrome://extensions. Restarting the browser is not enough."
            raise BridgeError(error.code, "the browser still runs the old extension", step) from None

    async def _ask_under(self, guard: Guard, request: Message) -> Message:
        result = await self._ask_browser({**request, "guard": guard.for_browser()})
        if stopped := result.get("stopped"):
            raise _refusal(guard, stopped)
        if origins := result.pop("stoppedFrames", None):
            causes = list(dict.fromkeys(_refusal(guard, origin).cause for origin in origins))
            result["notes"] += [f"{NOT_READ}a frame, since {cause}." for cause in causes[:MAX_NAMED_FRAMES]]
            if (others := len(causes) - MAX_NAMED_FRAMES) > 0:
                result["notes"].append(f"{NOT_READ}frames of other refused hosts ({others}).")
        return result

    async def _ask_browser(self, request: Message) -> Message:
        try:
            return await within(EXTENSION_SECONDS, self._browser.request(request))
        except asyncio.TimeoutError:
            raise BridgeError("agent_connection", "the extension does not answer", WAIT_FOR_IT) from None

    def _send_to_browser(self, message: Message) -> None:
        # A closed pipe means that the browser has gone; the end of stdin then stops the host.
        with contextlib.suppress(OSError):
            self._to_browser.writelines(frames.encode_for_browser(message))
            self._to_browser.flush()


def _for_popup(url: str) -> str:
    """Less the parts that can hold a token: credentials, query and fragment."""
    return re.split("[?#]", redact(url))[0][:MAX_SHOWN_URL]


async def _until_cancelled() -> None:
    await asyncio.Event().wait()


def _reported(error: Exception) -> Message:
    """Log a request's failure, and give the `error` of its reply."""
    if isinstance(error, BridgeError):
        log(f"request failed: {error.code}")
    else:
        log_fault("request failed", error)
        error = (
            BridgeError("file_error", str(error))
            if isinstance(error, OSError)
            else BridgeError("internal_error", f"{type(error).__name__} in the native host (see host.log)")
        )
    return {"code": error.code, "cause": error.cause, "step": error.next_step, "message": str(error)}


def _refusal(guard: Guard, origin: str) -> BridgeError:
    """Why the extension stopped a request to this origin."""
    try:
        guard.check_url(origin)
    except BridgeError as error:
        if error.code == "blocked":
            return error
    return BridgeError("blocked", f"{origin} is refused by the host lists")


async def _serve(from_browser: BinaryIO, to_browser: BinaryIO) -> None:
    ensure_home()
    listener = listen(preferred_port())
    port = listener.getsockname()[1]
    log(f"start: version {VERSION}, port {port}")
    host = Host(to_browser, port)
    accepting = asyncio.create_task(accept_forever(listener, host.serve_client))
    try:
        await pump(lambda: frames.read(from_browser, limits.MAX_FRAME_FROM_BROWSER), host.on_browser_message)
    finally:
        host.withdraw()
        accepting.cancel()


def _report_fatal(error: Exception) -> int:
    log(f"fatal: {error}")
    print(f"Web2MD Bridge host: {error}", file=sys.stderr)
    return 1


def main() -> int:
    try:
        asyncio.run(_serve(*claim_standard_streams()))
    except (BridgeError, FrameError, OSError) as error:
        return _report_fatal(error)
    except Exception as error:
        log_fault("fatal", error)
        raise
    log("stop")
    return 0
