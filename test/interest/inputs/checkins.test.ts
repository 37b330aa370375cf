import { truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { readCheckins } from "../../../build/interest/inputs/checkins.ts";
import { MAX_TABLE_BYTES } from "../../../build/interest/inputs/text.ts";
import { scratchFolders } from "../../support/scratch.ts";
import { NEW_YORK, readingText } from "./files.ts";

const newFolder = scratchFolders();
const read = readingText(newFolder, readCheckins);

const HEADER = "user,venue,category,lat,lon,time";
const ROWS = [
  "ann,a,Café,40.751,-73.981,2012-06-16T21:29:30Z",
  "bob,b,Bar,40.7622,-73.9702,2012-06-17T02:00:00Z",
  "bob,a,Café,40.751,-73.981,2013-01-07T17:41:00Z",
];
const CLEAN = `${HEADER}\n${ROWS.join("\n")}\n`;

const withTimes = (times: string[], header = "time") =>
  `venue,category,lat,lon,${header}\n${times.map((time) => `a,Bar,40.75,-73.98,${time}\n`).join("")}`;
const isoTimes = (content: string) => [...read(content).timeS].map((timeS) => new Date(timeS * 1000).toISOString());

describe("a check-in file", () => {
  it("gives columns and venues", () => {
    const { venues, venue, user, userCount, timeS, warnings } = read(CLEAN);
    expect(venues).toEqual([
      { id: "a", category: "Café", lon: -73.981, lat: 40.751 },
      { id: "b", category: "Bar", lon: -73.9702, lat: 40.7622 },
    ]);
    expect([[...venue], [...user!], userCount, timeS[0], warnings]).toEqual([[0, 1, 0], [0, 1, 1], 2, 1339882170, ""]);
  });

  it.each<[string, string | Uint8Array, string?]>([
    ["gzip", gzipSync(CLEAN)],
    ["tabs", CLEAN.replaceAll(",", "\t")],
    ["semicolons and decimal commas", CLEAN.replaceAll(",", ";").replaceAll(".", ",")],
    ["a byte-order mark and Windows line ends", `\ufeff${CLEAN.replaceAll("\n", "\r\n")}`],
    ["UTF-16", Buffer.from(`\ufeff${CLEAN}`, "utf16le")],
    ["decomposed accents", CLEAN.normalize("NFD")],
    ["a title and empty rows", `Visits, by time\n\n${CLEAN.replace("bob", ",,,,,\n  \nbob")}\n\n`],
    ["quotes", CLEAN.replace(/[^,\n]+/g, '"$&"')],
    ["spaces", CLEAN.replaceAll(",", " , ")],
    ["other usual names", CLEAN.replace(HEADER, "userId,Venue ID,venueCategory,LATITUDE,Lng (deg),utcTimestamp")],
    [
      "mapped names",
      CLEAN.replace(HEADER, "who,venue,category,Breite,lon,wann"),
      "user=who, latitude=Breite,time=wann",
    ],
    ["no header", ROWS.map((row) => `x,${row},y`).join("\n"), `,${HEADER}`],
    ["a repeated row", `${CLEAN}${ROWS[0]}`],
  ])("reads the same with %s", (_, content, columns) => {
    expect(read(content, { columns })).toEqual(read(CLEAN));
  });

  it("reads the same in any order", () => {
    const rows = [
      ...ROWS,
      "cy,a,Bistro,40.7511,-73.9812,2012-06-16T21:29:30Z",
      ",a,Bistro,40.8,-73.95,2012-06-16T21:29:30Z",
    ];
    const expected = read([HEADER, ...rows].join("\n"));
    const property = fc.property(fc.shuffledSubarray(rows, { minLength: rows.length }), (shuffled) => {
      expect(read([HEADER, ...shuffled].join("\n"))).toEqual(expected);
    });
    fc.assert(property, { seed: 1, numRuns: 20 });
  });

  it("counts bad rows and shows their lines, past a value of two lines", () => {
    const bad = [
      'c,c,"Two\nlines",40.7,-74,2012-06-16T21:00Z',
      "d,d,Bar,north,-74,1339882170",
      "e,e,Bar,40,7,-74,1339882170",
    ];
    const { badRows, warnings, timeS } = read(CLEAN + bad.join("\n"));
    expect([badRows, timeS.length]).toEqual([2, 4]);
    expect(warnings).toMatch(/skipped 2 of 6 rows\n {2}line 7: lat "north" is not a number\n {2}line 8: 7 values/);
  });

  it("keeps its line numbers over many pieces", () => {
    const rows = `ann,a,"${"Bar, ".repeat(200)}",40.75,-73.98,1339882170\n`.repeat(2500);
    expect(read(`${HEADER}\n${rows}ann,a,Bar,40.75,-73.98,soon`).warnings).toMatch(
      /1 of 2501 rows\n {2}line 2502: time/,
    );
  });

  it("warns of another encoding", () => {
    expect(read(Buffer.from(CLEAN, "latin1")).warnings).toContain("line 2 is not UTF-8");
  });

  it.each<[RegExp, string | Uint8Array, string?]>([
    [/is empty/, "\n"],
    [/no usable row/, HEADER],
    [/no usable row\n {2}line 2: time "2012-06-16" is not a date with a time of day/, withTimes(["2012-06-16"])],
    [/every time is midnight/, withTimes([1, 2, 3, 4, 5].map((day) => `2012-06-0${day} 00:00:00`))],
    [/swapped/, CLEAN.replace("lat,lon", "lon,lat")],
    [/no row lies on the map/, CLEAN.replaceAll("-73", "2")],
    [/no lat column/, ROWS.join("\n")],
    [/no column "wer" for user/, CLEAN, "user=wer"],
    [/FIELD is one of/, CLEAN, "__proto__=user"],
    [/line 3 has a stray quotation mark/, CLEAN.replace("Bar", '"Bar')],
    [/cut off/, gzipSync(CLEAN).subarray(0, 40)],
    [/Save the table as CSV/, "PK\u0003\u0004xl/workbook.xml"],
    [/longer than the limit/, `${CLEAN}${"x".repeat(3e6)}\n${ROWS[0]}`],
  ])("is refused with %s", (message, content, columns) => {
    expect(() => read(content, { columns })).toThrow(
      expect.objectContaining({ code: "BadInput", message: expect.stringMatching(message) }),
    );
  });

  it("is refused as swapped where that puts the latitude out of range", () => {
    const tokyo = "venue,lat,lon,time\na,139.70,35.66,1339882170";
    expect(() => read(tokyo, { bounds: [139.69, 35.65, 139.71, 35.67] })).toThrow(/swapped/);
  });

  it("is refused when missing or too large", () => {
    const path = join(newFolder(), "large.csv");
    expect(() => readCheckins(path, NEW_YORK)).toThrow(/no such file/);
    writeFileSync(path, CLEAN);
    truncateSync(path, MAX_TABLE_BYTES + 1);
    expect(() => readCheckins(path, NEW_YORK)).toThrow(/limit of 500 MB/);
  });
});

describe("a time", () => {
  it.each([
    ["2012-06-16T21:30:00.123Z"],
    ["2012-06-17 03:00:00+05:30"],
    ["2012-06-16T17:30-0400"],
    ["2012-06-16 21:30:00 UTC"],
    ["2012-06-16 17:30"],
    ["2012/6/16 17:30"],
    ["20120616T213000Z"],
    ["201206161730"],
    ["1339882200"],
    ["1339882200000"],
    ["Sat Jun 16 21:30:00 +0000 2012"],
    ['"Sat, 16 Jun 2012 21:30:00 GMT"'],
    ['"June 16, 2012 5:30 PM"'],
    ["6/16/12 5:30:00 PM"],
    ["16/06/2012 17:30"],
    ["16.06.2012 17:30"],
    ["41076.7291666667"],
    ["2012-06-16 21:30", "time_utc"],
    ["2012-06-16,17:30", "Date,Time"],
    ["41076,5:30 pm", "date,time"],
    ["2012-06-16T21:30Z,17", "date,hour"],
  ])("can be %s", (time, header = "time") => {
    expect(isoTimes(withTimes([time], header))).toEqual(["2012-06-16T21:30:00.000Z"]);
  });

  it.each(["2012-02-30 10:00", "2012-06-16 25:00", "2012-06-16 17:30 IST", "1.33988E+09", "20120616", "17:30", "0"])(
    "cannot be %s",
    (time) => expect(read(withTimes(["1339882200", time])).badRows).toBe(1),
  );

  it("takes the order of day and month from the whole file, and never guesses it", () => {
    expect(isoTimes(withTimes(["01/02/2012 10:00", "13/02/2012 10:00"]))[0]).toBe("2012-02-01T15:00:00.000Z");
    expect(isoTimes(withTimes(["01/02/2012 10:00", "01/13/2012 10:00"]))[0]).toBe("2012-01-02T15:00:00.000Z");
    expect(() => read(withTimes(["01/02/2012 10:00"]))).toThrow(/line 2: the date "01\/02\/2012" is ambiguous/);
    expect(() => read(withTimes(["13/02/2012 10:00", "02/13/2012 10:00"]))).toThrow(/ambiguous/);
  });
});

describe("a venue", () => {
  const venuesOf = (header: string, rows: string[]) =>
    read(`${header},time\n${rows.map((row) => `${row},1339882200\n`).join("")}`).venues;

  it("stands at the median of its rows, apart from a branch across town", () => {
    const rows = ["Deli,40.7501,-73.98", "Deli,40.7502,-73.98", "Deli,40.7509,-73.98", "Deli,40.72,-73.98"];
    expect(venuesOf("venue,lat,lon", rows).map(({ lat }) => lat)).toEqual([40.7502, 40.72]);
  });

  it("is known by position and name where there is no id", () => {
    const venues = venuesOf("name,lat,lon", ["Deli,40.75,-73.98", "Deli,40.75,-73.98", "Bar,40.75,-73.98"]);
    expect(venues.map(({ name }) => name)).toEqual(["Bar", "Deli"]);
  });

  it("does not take its visitors' names", () => {
    const rows = ["Ann", "Ann", "Bob", "Cy"].map((name) => `a,${name},40.75,-73.98`);
    expect(venuesOf("venue,name,lat,lon", rows)[0].name).toBeUndefined();
  });
});
