// What the browser remembers for us. Where its storage is blocked or full, only this page does.

function memoryIn(storage) {
  const own = new Map();
  return {
    recall(name) {
      try {
        return own.get(name) ?? window[storage].getItem(name);
      } catch {
        return null;
      }
    },
    /** With no value, it forgets. */
    remember(name, value) {
      own.delete(name);
      try {
        window[storage].removeItem(name);
        if (value !== undefined) window[storage].setItem(name, value);
      } catch {
        if (value !== undefined) own.set(name, String(value));
      }
    },
  };
}

export const thisTab = memoryIn("sessionStorage");
export const thisBrowser = memoryIn("localStorage");
