import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { estimateInterest } from "../../../build/interest/estimate.ts";
import { readWeather, weatherAt } from "../../../build/interest/inputs/weather.ts";
import { parseMap } from "../../../build/osm/read.ts";
import { WEATHERS } from "../../../tiles/context.ts";
import { scratchFolders } from "../../support/scratch.ts";
import { NEW_YORK, readingText } from "./files.ts";

const newFolder = scratchFolders();
const read = readingText(newFolder, readWeather);
const classesOf = (content: string) => [...read(content).classes].map((index) => WEATHERS[index]);
const hourly = (header: string, rows: string[]) =>
  `time,${header}\n${rows.map((row, hour) => `2013-01-15T${10 + hour}:51Z,${row}\n`).join("")}`;

describe("a weather file", () => {
  it("classes names, with any rain or drizzle as rain", () => {
    const names = ["Light Drizzle", "light rain", "Thunderstorms and Snow", "Patches of Fog", "MOSTLY_CLOUDY", "Fair"];
    expect(classesOf(hourly("Conditions", names))).toEqual(["rain", "rain", "snow", "fog", "mostly-cloudy", "clear"]);
    expect(classesOf(hourly("weather", [...WEATHERS]))).toEqual(WEATHERS);
  });

  it("classes WMO codes, and counts other numbers as bad", () => {
    const codes = ["0", "3", "45", "51", "73", "86", "95"];
    expect(classesOf(hourly("weather_code (wmo code)", codes))).toEqual([
      "clear",
      "overcast",
      "fog",
      "rain",
      "snow",
      "snow",
      "rain",
    ]);
    expect(read(hourly("weather_code", ["0", "804"])).warnings).toContain('line 3: conditions "804"');
  });

  it.each([
    ["precip,temp,visib,cloud_cover", ["0.01,41,10,100", "0.1,30,2,100", "0,41,0.25,100", "0,41,10,75", "NA,41,10,0"]],
    [
      "precipitation,temperature,visibility,clouds",
      ["0.3,5,16000,8", "2,-1,3000,8", "0,5,400,8", "0,5,16000,6", ",5,16000,0"],
    ],
    ["precip_in,temp (°F),vis_km,clouds", ["T,34.5,16,1", "0.1,30,3,1", "0,34,0.9,1", "0,34,16,0.75", "-9999,34,16,0"]],
  ])("classes measurements under %s", (header, rows) => {
    expect(classesOf(hourly(header, rows))).toEqual(["rain", "snow", "fog", "mostly-cloudy", "clear"]);
  });

  it("announces a unit that it takes from the values, and obeys one in the name", () => {
    expect(read(hourly("precip,temp", ["1,20"])).warnings).toContain("reading temperature in C");
    expect(classesOf(hourly("precip,temp_f", ["1,20"]))).toEqual(["snow"]);
  });

  it("lets stations vote, or takes the nearest", () => {
    const rows = ["Rain,34,-118", "Rain,42,-88", "Clear,40.7,-74"].map((row) => `1358244000,${row}`).join("\n");
    expect(classesOf(`time,conditions,a,b\n${rows}`)).toEqual(["rain"]);
    expect(classesOf(`time,conditions,lat,lon\n${rows}`)).toEqual(["clear"]);
  });

  it("bridges three-hourly reports, and leaves longer gaps and other times unknown", () => {
    const history = read("year,month,day,hour,weather\n2013,1,15,3,Rain\n2013,1,15,6,Fog\n2013,1,15,10,Snow");
    const at = (hour: number) => WEATHERS[weatherAt(history, Date.UTC(2013, 0, 15, hour + 5, 30) / 1000)];
    expect([0, 3, 4, 5, 6, 8, 10, 20].map(at)).toEqual([
      "unknown",
      "rain",
      "rain",
      "fog",
      "fog",
      "unknown",
      "snow",
      "unknown",
    ]);
  });

  it("takes the offset from above an Open-Meteo header", () => {
    const details = "latitude,longitude,elevation,utc_offset_seconds,timezone\n40.7,-74,32,0,GMT\n\n";
    expect(read(`${details}time,weather_code\n2013-01-15T10:00,61`).firstHour).toBe(Date.UTC(2013, 0, 15, 10) / 3.6e6);
  });

  it("draws a warning if it is for another time than the check-ins", async () => {
    const [checkins, weather] = [join(newFolder(), "checkins.csv"), join(newFolder(), "weather.csv")];
    writeFileSync(checkins, "venue,lat,lon,time\na,40.75,-73.98,2012-06-16T21:30Z");
    writeFileSync(weather, hourly("conditions", ["Rain"]));
    const map = await parseMap(Buffer.from('<osm><node id="1" lat="40.75" lon="-73.98"/></osm>'), "map");
    const messages: string[] = [];
    await estimateInterest(map, NEW_YORK.clock, { checkins, weather, progress: (message) => messages.push(message) });
    expect(messages.join()).toContain("covers none of the check-ins");
  });

  it("is refused if it cannot tell rain", () => {
    expect(() => read(hourly("temperature", ["5"]))).toThrow(/no column of conditions/);
  });
});
