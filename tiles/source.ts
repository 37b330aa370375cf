export interface ByteRange {
  offset: number;
  length: number;
}

/** A bucket, a folder or a web host. */
export interface ByteSource {
  /** The object or a range of it, or null if there is no such object. */
  read(key: string, range?: ByteRange): Promise<Uint8Array | null>;
}
