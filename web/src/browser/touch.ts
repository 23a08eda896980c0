/** On such a device, focusing a field brings up a keyboard that hides much of the page. */
export function isTouchDevice(): boolean {
  return matchMedia("(pointer: coarse)").matches;
}
