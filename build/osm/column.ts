/** A growing list of numbers, kept outside the garbage collector's heap. */
export class Column {
  length = 0;
  private buffer = new Float64Array(1024);

  push(value: number): void {
    if (this.length === this.buffer.length) {
      const larger = new Float64Array(2 * this.length);
      larger.set(this.buffer);
      this.buffer = larger;
    }
    this.buffer[this.length++] = value;
  }

  values(): Float64Array {
    return this.buffer.subarray(0, this.length);
  }
}
