import { PbfReader } from "pbf";
import { UNITS_PER_DEGREE } from "./geo.ts";
import { decodeSightings, type Sighting } from "./landmarks.ts";
import type { Schedule } from "./schedule.ts";
import { type TileColumns, type TileDetails, UNITS_PER_LEVEL } from "./tile.ts";
import type { Venue } from "./venue.ts";
import { WAY_KINDS, type Way } from "./way.ts";

const ZIGZAG = 1;
const RUNNING_TOTAL = 2;
const DELTAS = ZIGZAG | RUNNING_TOTAL;

/** Every column passes through this one loop, which a fresh isolate therefore compiles early. */
function readColumn(pbf: PbfReader, coding = 0): Int32Array {
  const column = new Int32Array(pbf.readVarint());
  const keep = coding & RUNNING_TOTAL ? -1 : 0;
  const zigzag = coding & ZIGZAG;
  const bytes = pbf.buf;
  let at = pbf.pos;
  let last = 0;
  for (let index = 0; index < column.length; index++) {
    let byte = bytes[at++];
    let value = byte & 127;
    for (let shift = 7; byte > 127; shift += 7) {
      byte = bytes[at++];
      value |= (byte & 127) << shift;
    }
    last = ((last & keep) + ((value >>> zigzag) ^ -(value & zigzag))) | 0;
    column[index] = last;
  }
  pbf.pos = at;
  return column;
}

/** Index 0 stands for none. */
function readSchedules(pbf: PbfReader): (Schedule | undefined)[] {
  const numbers = readColumn(pbf);
  const schedules: (Schedule | undefined)[] = [undefined];
  for (let at = 0; at < numbers.length; at += numbers[at] + 1) {
    const schedule: Schedule = [];
    for (let index = 1; index <= numbers[at]; index++) schedule.push(numbers[at + index]);
    schedules.push(schedule);
  }
  return schedules;
}

class Details implements TileDetails {
  private readonly pbf: PbfReader;
  private readonly venueLevels: Int32Array;
  private readonly venueCategories: Int32Array;
  private readonly venueNames: Int32Array;
  private readonly wayRecords: Int32Array;
  readonly schedules: (Schedule | undefined)[];
  private readonly textOffsets: Int32Array;
  private readonly shapeEnds: Int32Array;
  private readonly shapes: PbfReader;
  private readonly sightingBytes: Uint8Array;
  private decodedSightings?: (edge: number) => readonly Sighting[];

  constructor(pbf: PbfReader) {
    this.pbf = pbf;
    this.venueLevels = readColumn(pbf, ZIGZAG);
    this.venueCategories = readColumn(pbf);
    this.venueNames = readColumn(pbf);
    this.wayRecords = readColumn(pbf, ZIGZAG);
    this.schedules = readSchedules(pbf);
    this.textOffsets = new Int32Array(pbf.readVarint());
    for (let index = 0; index < this.textOffsets.length; index++) {
      this.textOffsets[index] = pbf.pos;
      const length = pbf.readVarint();
      pbf.pos += length;
    }
    this.shapeEnds = readColumn(pbf, RUNNING_TOTAL);
    this.shapes = new PbfReader(pbf.readBytes());
    this.sightingBytes = pbf.readBytes();
  }

  /** Texts are numbered from 1. */
  private text(number: number): string {
    this.pbf.pos = this.textOffsets[number - 1];
    return this.pbf.readString();
  }

  ways(): Way[] {
    const records = this.wayRecords;
    const texts: string[] = [];
    const text = (number: number): string => (texts[number] ??= this.text(number));
    const ways: Way[] = [];
    for (let at = 0; at < records.length; at += 11 + 2 * records[at + 10]) {
      const names: [string, string][] = [];
      for (let pair = at + 11; names.length < records[at + 10]; pair += 2) {
        names.push([text(records[pair]), text(records[pair + 1])]);
      }
      ways.push({
        kind: WAY_KINDS[records[at]],
        flags: records[at + 1],
        startLevel: records[at + 2] / UNITS_PER_LEVEL,
        endLevel: records[at + 3] / UNITS_PER_LEVEL,
        extraS: records[at + 4],
        schedule: this.schedules[records[at + 5]],
        zone: records[at + 6],
        island: records[at + 7],
        component: records[at + 8],
        name: records[at + 9] === 0 ? undefined : text(records[at + 9]),
        names: names.length === 0 ? undefined : Object.fromEntries(names),
      });
    }
    return ways;
  }

  appendShape(edge: number, startLon: number, startLat: number, shape: number[]): void {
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
    return {
      name: this.venueNames[venue] === 0 ? undefined : this.text(this.venueNames[venue]),
      category: this.text(this.venueCategories[venue]),
      level: this.venueLevels[venue] / UNITS_PER_LEVEL,
    };
  }

  sightings(edge: number): readonly Sighting[] {
    this.decodedSightings ??= decodeSightings(this.sightingBytes);
    return this.decodedSightings(edge);
  }
}

/** The bytes must have passed their checksum. */
export function decodeTile(bytes: Uint8Array): { columns: TileColumns; details: TileDetails } {
  const pbf = new PbfReader(bytes);
  const [firstJunction, firstEdge] = readColumn(pbf);
  const columns: TileColumns = {
    firstJunction,
    firstEdge,
    foreignIds: readColumn(pbf, DELTAS),
    lon: readColumn(pbf, DELTAS),
    lat: readColumn(pbf, DELTAS),
    guestIds: readColumn(pbf, DELTAS),
    from: readColumn(pbf, DELTAS),
    to: readColumn(pbf, DELTAS),
    lengthCm: readColumn(pbf),
    wayOf: readColumn(pbf),
    startHeading: pbf.readBytes(),
    bentEdges: readColumn(pbf, DELTAS),
    endHeading: pbf.readBytes(),
    firstCm: readColumn(pbf),
    lastCm: readColumn(pbf),
    bendCm: readColumn(pbf),
    innerTurn: readColumn(pbf),
    venueIds: readColumn(pbf, DELTAS),
    venueLon: readColumn(pbf, DELTAS),
    venueLat: readColumn(pbf, DELTAS),
    venueScheduleOf: readColumn(pbf),
    traitEnds: readColumn(pbf, RUNNING_TOTAL),
    traits: readColumn(pbf, ZIGZAG),
    linkEnds: readColumn(pbf, RUNNING_TOTAL),
    linkVenues: readColumn(pbf, DELTAS),
    linkValues: readColumn(pbf),
    ways: [],
    schedules: [],
  };
  const details = new Details(pbf);
  columns.ways = details.ways();
  columns.schedules = details.schedules;
  return { columns, details };
}
