"""nginx as `deploy/compose.yaml` runs it, moved to loopback."""

import os
import re

from tests.support.processes import Process

from bench.harness import HERE, Failed, program

_REPLICA = re.compile(rb"\r\nx-replica: [^\r]*:(\d+)\r\n")


class Proxy(Process):
    def __init__(self, folder, replicas, changes=()):
        super().__init__(folder)
        first, second = (f"127.0.0.1:{replica.port}" for replica in replicas)
        self._changes = {
            "172.29.83.11:8000": first,
            "172.29.83.12:8000": second,
            "listen 8080;": f"listen 127.0.0.1:{self.port}; add_header x-replica $upstream_addr;",
            **dict(changes),
        }

    def start(self):
        text = (HERE.parent / "deploy/nginx.conf").read_text()
        for old, new in self._changes.items():
            if old not in text:
                raise Failed(f"deploy/nginx.conf no longer has {old!r}.")
            text = text.replace(old, new)
        (config := self.folder / "nginx.conf").write_text(text)
        # Under root, the workers would become nobody, who cannot enter the folder.
        user = ["-g", "user root;"] if os.geteuid() == 0 else []
        return self.launch(
            [program("nginx"), "-p", self.folder, "-e", "stderr", "-c", config, *user]
        )


def answering_port(head):
    """The port of the replica that answered: the last that the proxy tried."""
    return int(_REPLICA.search(head)[1])
