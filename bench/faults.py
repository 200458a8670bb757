"""Runs two replicas behind nginx, with Redis and a rate limit, under mixed load on loopback.

Each round kills, freezes and restarts Redis, and then rotates the signing key as the manual says,
which restarts each replica twice. The run fails if one request fails, if a replica logs an error,
or if one receipt does not verify on the replica that did not sign it.

examples:
  scripts/faults                      about three minutes
  scripts/faults --short              about twenty seconds
  scripts/faults --short --sabotage retries
"""

import argparse
import asyncio
import signal
import sys
import time
from itertools import chain
from typing import NamedTuple

from tests.support.processes import Redis, Server, wait_until

from bench.crowd import CALLERS, Crowd, refusals
from bench.harness import Failed, Workshop, program, progress
from bench.proxy import Proxy
from bench.traffic import TEST
from emberwheel.audit.keys import generate_pem

_NO_RETRIES = {"proxy_next_upstream error timeout non_idempotent;": "proxy_next_upstream off;"}
_LEAST_REQUESTS = 50  # In each state, however busy the machine is.


class Pace(NamedTuple):
    rounds: int
    in_each_state: float
    between_requests: float
    """Seconds that a caller waits."""


_SHORT, _LONG = Pace(1, 0.1, 0.05), Pace(3, 2, 0)


class Site:
    """The processes of `deploy/compose.yaml`."""

    def __init__(self, workshop, sabotage):
        folder, self._sabotage, self._keys = workshop.folder, sabotage, generate_pem()
        self.redis = workshop.start(Redis(folder, program("redis-server")))
        settings = {
            "signing_key": self._keys,
            "redis_url": self.redis.url,
            "rate_limit": "1000000/minute",
            "trusted_proxies": "127.0.0.1",
        }
        self.replicas = [workshop.start(Server(folder, **settings)) for _ in range(2)]
        changes = _NO_RETRIES if sabotage == "retries" else {}
        self.proxy = workshop.start(Proxy(folder, self.replicas, changes))

    def redis_faults(self):
        """Brings each state about, and yields its name."""
        self.redis.stop(signal.SIGKILL)
        yield self._noticed("down", "Redis killed")
        self.redis.start()
        yield self._noticed("up", "Redis started")
        self.redis.freeze()
        yield self._noticed("down", "Redis frozen")
        self.redis.thaw()
        yield self._noticed("up", "Redis thawed")
        self.redis.stop()
        self.redis.start()
        yield self._noticed("up", "Redis restarted")

    def rotation(self):
        old, new = self._keys, generate_pem()
        self._keys = new + old
        stages = {"knows the new key": old + new, "signs with the new key": new + old}
        if self._sabotage == "rotation":
            del stages["knows the new key"]
        for stage, keys in stages.items():
            for number, replica in enumerate(self.replicas, 1):
                replica.stop()
                replica.settings["signing_key"] = keys
                replica.start()
                self._check_agreement()
                yield f"replica {number} restarted, and {stage}"

    def logged_errors(self):
        logs = (replica.log.read_text().splitlines() for replica in self.replicas)
        return [line for log in logs for line in log if '"level": "error"' in line]

    def _check_agreement(self):
        """Halfway through a rotation the keys differ, which the check at the end cannot see."""
        for signer, other in (self.replicas, self.replicas[::-1]):
            receipt = signer.call("tests", TEST)["audit"]["receipt"]
            verdict = other.call("receipts/verify", {"receipt": receipt})
            if not verdict["valid"]:
                raise Failed(f"A replica refuses the other's receipt: {verdict['reason']}")

    def _noticed(self, state, name):
        wait_until(
            lambda: all(each.get("/readyz").json()["redis"] == state for each in self.replicas),
            f"both replicas find Redis {state}",
        )
        return name


def run(pace, sabotage):
    with Workshop() as workshop:
        site, started = Site(workshop, sabotage), time.monotonic()
        with Crowd(site.proxy.port, pace.between_requests) as crowd:
            _dwell(crowd, "all well", pace.in_each_state)
            for _ in range(pace.rounds):
                for state in chain(site.redis_faults(), site.rotation()):
                    _dwell(crowd, state, pace.in_each_state)
        seconds = time.monotonic() - started
        signed = [crowd.receipts[replica.port] for replica in site.replicas]
        if not all(signed):
            raise Failed("One replica signed nothing.")
        refused = asyncio.run(_cross_check(site.replicas, signed))
        errors = site.logged_errors()
    print(
        f"{crowd.requests:,} requests from {CALLERS} callers in {seconds:.0f} s: "
        f"{len(crowd.failures):,} failed, and the slowest took {crowd.slowest:.2f} s.\n"
        f"{len(signed[0]):,} and {len(signed[1]):,} receipts from the two replicas: "
        f"{len(refused):,} did not verify on the other."
    )
    if faults := [*crowd.failures[:3], *refused[:3], *errors[:3]]:
        raise Failed("The first faults:\n" + "\n".join(faults))


def _dwell(crowd, state, pause):
    enough = crowd.requests + _LEAST_REQUESTS
    time.sleep(pause)
    wait_until(lambda: crowd.requests >= enough, "the callers are answered")
    progress(f"{state}: {crowd.requests:,} requests so far, {len(crowd.failures):,} failed")


async def _cross_check(replicas, signed):
    first, second = await asyncio.gather(
        refusals(replicas[0].port, signed[1]), refusals(replicas[1].port, signed[0])
    )
    return first + second


def main():
    parser = argparse.ArgumentParser(
        "scripts/faults", description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument(
        "--short", action="store_true", help="one light round, not three at full load"
    )
    parser.add_argument(
        "--sabotage",
        choices=("retries", "rotation"),
        help="see the run fail: stop the proxy retrying, or sign with a key that one replica lacks",
    )
    options = parser.parse_args()
    try:
        run(_SHORT if options.short else _LONG, options.sabotage)
    except (Failed, TimeoutError) as failure:
        sys.exit(f"The run failed. {failure}")


if __name__ == "__main__":
    main()
