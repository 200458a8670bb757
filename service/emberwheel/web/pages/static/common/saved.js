// State that outlives a reload. Where the browser blocks storage, it lasts as long as the page.

import { ROOT } from "./root.js";

/** A slot for some JSON. It belongs to one browser tab, unless it is `lasting`. */
export function saved(name, { lasting = false } = {}) {
  const key = `emberwheel:${ROOT.pathname}:${name}`; // One origin may hold several services.
  const storage = () => (lasting ? localStorage : sessionStorage);
  return {
    /** Null if nothing usable was saved. */
    read() {
      try {
        return JSON.parse(storage().getItem(key));
      } catch {
        return null;
      }
    },
    /** Says whether the value was kept: storage may be blocked, or full. */
    write(value) {
      try {
        storage().removeItem(key); // So that a failed write leaves nothing older behind.
        if (value !== null) storage().setItem(key, JSON.stringify(value));
        return true;
      } catch {
        return false;
      }
    },
    /** Calls `changed` whenever another of the browser's tabs writes to a lasting slot. */
    watch(changed) {
      addEventListener("storage", (event) => event.key === key && event.newValue && changed());
    },
    /** Hands what was saved to `use`, and forgets it if it is in a shape that `use` cannot draw. */
    restore(use) {
      const value = this.read();
      try {
        if (value !== null) use(value);
      } catch {
        this.write(null);
      }
    },
  };
}
