import { PbfReader } from "pbf";
import { PLAIN, RUNNING_TOTAL, readColumn, skipRun, ZIGZAG } from "./column.ts";
import { UNITS_PER_DEGREE } from "./geo.ts";
import { indexSightings, type Sighting } from "./landmarks.ts";
import type { Schedule } from "./schedule.ts";
import { LINK_INSIDE, UNITS_PER_LEVEL } from "./tile.ts";
import type { Venue } from "./venue.ts";

/** Runs of bytes after their lengths, numbered from 1. */
class Runs<Item> {
  private readonly pbf: PbfReader;
  private readonly read: (pbf: PbfReader) => Item;
  private readonly starts = [0];
  private readonly items: Item[] = [];

  constructor(bytes: Uint8Array, read: (pbf: PbfReader) => Item) {
    this.pbf = new PbfReader(bytes);
    this.read = read;
    while (this.pbf.pos < bytes.length) this.starts.push(skipRun(this.pbf));
  }

  /** The same object each time, and none for 0. */
  at(number: number): Item | undefined {
    if (number === 0) return undefined;
    this.pbf.pos = this.starts[number];
    this.items[number] ??= this.read(this.pbf);
    return this.items[number];
  }
}

const readText = (pbf: PbfReader): string => pbf.readString();

function readSchedule(pbf: PbfReader): Schedule {
  pbf.type = 2;
  return pbf.readPackedVarint();
}

/** The part of a tile that a request needs little of, decoded when it is asked for. */
export class TileDetails {
  readonly schedules: Runs<Schedule>;
  readonly texts: Runs<string>;
  private readonly pbf: PbfReader;
  private readonly links: PbfReader;
  private readonly shapes: PbfReader;
  private readonly sightingBytes: Uint8Array;
  /** Where the columns below start. */
  private readonly venuesAt: number;
  private readonly shapeEndsAt: number;
  private venues?: [levels: Int32Array, categories: Int32Array, names: Int32Array];
  private shapeEnds?: Int32Array;
  private sightingsOf?: (edge: number) => readonly Sighting[];

  constructor(pbf: PbfReader) {
    this.pbf = pbf;
    this.links = new PbfReader(pbf.readBytes());
    this.venuesAt = skipRun(pbf);
    skipRun(pbf);
    skipRun(pbf);
    this.shapeEndsAt = skipRun(pbf);
    this.shapes = new PbfReader(pbf.readBytes());
    this.sightingBytes = pbf.readBytes();
    this.schedules = new Runs(pbf.readBytes(), readSchedule);
    this.texts = new Runs(pbf.readBytes(), readText);
  }

  /** Hears each link between two of `linkEnds`, with its venue's number in the tile. */
  readLinks(start: number, end: number, hear: (venue: number, value: number) => void): void {
    const { links } = this;
    let venue = 0;
    for (links.pos = start; links.pos < end; ) {
      const code = links.readVarint();
      venue += code >> 1;
      hear(venue, code & 1 ? links.readVarint() : LINK_INSIDE);
    }
  }

  /** Appends an edge's inner vertices as lon, lat, in degrees, given its first junction in stored units. */
  appendShape(edge: number, startLon: number, startLat: number, shape: number[]): void {
    this.shapeEnds ??= readColumn(this.seek(this.shapeEndsAt), RUNNING_TOTAL);
    const { shapes, shapeEnds } = this;
    let lon = startLon;
    let lat = startLat;
    shapes.pos = edge === 0 ? 0 : shapeEnds[edge - 1];
    while (shapes.pos < shapeEnds[edge]) {
      lon += shapes.readSVarint();
      lat += shapes.readSVarint();
      shape.push(lon / UNITS_PER_DEGREE, lat / UNITS_PER_DEGREE);
    }
  }

  describeVenue(venue: number): Pick<Venue, "name" | "category" | "level"> {
    const pbf = this.seek(this.venuesAt);
    this.venues ??= [readColumn(pbf, ZIGZAG), readColumn(pbf, PLAIN), readColumn(pbf, PLAIN)];
    const [levels, categories, names] = this.venues;
    return {
      name: this.texts.at(names[venue]),
      category: this.texts.at(categories[venue]) ?? "",
      level: levels[venue] / UNITS_PER_LEVEL,
    };
  }

  sightings(edge: number): readonly Sighting[] {
    this.sightingsOf ??= indexSightings(this.sightingBytes, (number) => this.texts.at(number));
    return this.sightingsOf(edge);
  }

  private seek(position: number): PbfReader {
    this.pbf.pos = position;
    return this.pbf;
  }
}
