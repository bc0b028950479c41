/** A link to a server on loopback is of no use to a teammate, who needs a file instead. */
export function isOnThisMachine(): boolean {
  return /^(localhost|127(\.\d+){3}|\[::1\])$/.test(window.location.hostname);
}
