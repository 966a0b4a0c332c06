/** The date on this device's own calendar, as 20270131. A change of clocks cannot affect it. */
export function today() {
  const now = new Date();
  return now.getFullYear() * 10_000 + (now.getMonth() + 1) * 100 + now.getDate();
}
