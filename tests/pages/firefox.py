"""Firefox, driven over WebDriver BiDi, which it speaks itself. Playwright needs its own build."""

import json
import os

import websocket
from tests.support.processes import Process, wait_until


class Firefox(Process):
    def start(self, program):
        (profile := self.folder / "profile").mkdir()
        options = ["--headless", "--no-remote", "--profile", str(profile)]
        command = [program, *options, "--remote-debugging-port", str(self.port)]
        self.launch(command, {**os.environ, "HOME": str(self.folder)})
        wait_until(lambda: "BiDi listening" in self.log.read_text(), "it takes a session")
        self._socket = websocket.create_connection(
            f"ws://127.0.0.1:{self.port}/session", 120, suppress_origin=True, http_no_proxy=["*"]
        )
        self._sent, self.errors = 0, []
        self.send("session.new", capabilities={})
        self._tab = self.send("browsingContext.create", type="tab")["context"]
        self.send("session.subscribe", events=["log.entryAdded"], contexts=[self._tab])
        return self

    def send(self, method, **params):
        self._sent += 1
        self._socket.send(json.dumps({"id": self._sent, "method": method, "params": params}))
        while (message := json.loads(self._socket.recv())).get("id") != self._sent:
            if message["params"]["level"] == "error":
                self.errors.append(message["params"]["text"])
        assert message["type"] == "success", message
        return message["result"]

    def open(self, url):
        self.send("browsingContext.navigate", context=self._tab, url=url, wait="complete")

    def reload(self):
        self.send("browsingContext.reload", context=self._tab, wait="complete")

    def resize(self, width):
        size = {"width": width, "height": 800}
        self.send("browsingContext.setViewport", context=self._tab, viewport=size)

    def evaluate(self, expression):
        target = {"context": self._tab}
        done = self.send("script.evaluate", expression=expression, target=target, awaitPromise=True)
        assert done["type"] == "success", done
        return done["result"]

    def find(self, selector, text=""):
        """Waits for an element that holds the text, and scrolls to it."""
        script = f"""{{
            const found = [...document.querySelectorAll({json.dumps(selector)})]
                .find((each) => each.textContent.includes({json.dumps(text)}));
            found?.scrollIntoView({{block: "center"}});
            found;
        }}"""
        shared = wait_until(lambda: self.evaluate(script).get("sharedId"), f"{selector}: {text}")
        return {"sharedId": shared}

    def click(self, selector, text="", times=1):
        element = self.find(f"{selector}:not([aria-disabled=true])", text)
        move = {"type": "pointerMove", "x": 0, "y": 0}
        move["origin"] = {"type": "element", "element": element}
        press = [{"type": each, "button": 0} for each in ("pointerDown", "pointerUp")]
        self._act("pointer", [move, *press * times])

    def type(self, selector, text):
        self.click(selector)
        self.evaluate("document.activeElement.select()")
        self._act("key", [{"type": t, "value": key} for key in text for t in ("keyDown", "keyUp")])

    def pick(self, path):
        element = self.find("input[type=file]")
        self.send("input.setFiles", context=self._tab, element=element, files=[str(path)])

    def close(self):
        self._socket.close()
        self.stop()

    def _act(self, device, actions):
        source = {"type": device, "id": device, "actions": actions}
        self.send("input.performActions", context=self._tab, actions=[source])
