/** The events that the lock has let through, and whose handlers may still be running. */

/** @type {{event: Event, isPermitted: boolean}[]} */
let running = [];

/** @param {Event} event @param {boolean} isPermitted Whether it is part of an approved press. */
export function letThrough(event, isPermitted) {
  running = [...running.filter((each) => each.event.eventPhase), { event, isPermitted }];
}

/** The allowed event whose handler caused this event, if any. @param {Event} event */
export function enclosingEvent(event) {
  return running.findLast((each) => each.event.eventPhase && each.event !== event);
}
