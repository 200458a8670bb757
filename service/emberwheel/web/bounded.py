"""A cache that no caller can grow: the least recently used entries make way."""

import threading
from collections import OrderedDict
from typing import Generic, TypeVar

K = TypeVar("K")
V = TypeVar("V")


class Bounded(Generic[K, V]):
    """Threads may share one."""

    def __init__(self, capacity: int) -> None:
        self._entries: OrderedDict[K, tuple[V, int]] = OrderedDict()
        self._capacity, self.weight = capacity, 0
        self._lock = threading.Lock()

    def get(self, key: K) -> V | None:
        with self._lock:
            if (entry := self._entries.get(key)) is None:
                return None
            self._entries.move_to_end(key)
            return entry[0]

    def put(self, key: K, value: V, weight: int = 1) -> None:
        """An entry too heavy to share the cache is not kept."""
        if weight > max(self._capacity // 4, 1):
            return
        with self._lock:
            if old := self._entries.pop(key, None):
                self.weight -= old[1]
            self._entries[key] = value, weight
            self.weight += weight
            while self.weight > self._capacity:
                _, (_, freed) = self._entries.popitem(last=False)
                self.weight -= freed
