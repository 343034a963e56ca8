export class Part {
  constructor(state) {
    this.state = state;
  }

  /** Moves if it is in one of the States `from`, and then gives the Event to emit. */
  move(from, to, emitted) {
    if (!from.includes(this.state)) return undefined;
    this.state = to;
    return emitted;
  }
}
