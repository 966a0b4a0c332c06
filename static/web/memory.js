// What a tab remembers until it is closed. A sandboxed frame may not, and then simply forgets.

export function recall(name) {
  try {
    return sessionStorage.getItem(name);
  } catch {
    return null;
  }
}

export function remember(name, value) {
  try {
    sessionStorage.setItem(name, value);
  } catch {
    // See above.
  }
}
