/** Keeps values up to a total size, and drops the least recently used first. The newest always stays. */
export class ByteCache<Value> {
  private readonly maxBytes: number;
  private readonly entries = new Map<string, { value: Value; bytes: number }>();
  private bytes = 0;
  private newestKey: string | undefined;

  constructor(maxBytes: number) {
    this.maxBytes = maxBytes;
  }

  get(key: string): Value | undefined {
    const entry = this.entries.get(key);
    if (entry !== undefined && key !== this.newestKey) this.set(key, entry.value, entry.bytes);
    return entry?.value;
  }

  set(key: string, value: Value, bytes: number): Value {
    this.delete(key);
    for (const oldKey of this.entries.keys()) {
      if (this.bytes + bytes <= this.maxBytes) break;
      this.delete(oldKey);
    }
    this.entries.set(key, { value, bytes });
    this.bytes += bytes;
    this.newestKey = key;
    return value;
  }

  private delete(key: string): void {
    this.bytes -= this.entries.get(key)?.bytes ?? 0;
    this.entries.delete(key);
  }
}
