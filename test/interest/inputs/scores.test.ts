import { describe, expect, it } from "vitest";
import { readVenueScores } from "../../../build/interest/inputs/scores.ts";
import { readCategoryWeights } from "../../../build/interest/inputs/weights.ts";
import { scratchFolders } from "../../support/scratch.ts";
import { readingText } from "./files.ts";

const newFolder = scratchFolders();
const readScores = readingText(newFolder, readVenueScores);
const readWeights = readingText(newFolder, (path, options) => ({ weights: [...readCategoryWeights(path, options)] }));
const scoresOf = (header: string, rows: string[]) =>
  readScores(`name,lat,lon,${header}\n${rows.map((row) => `Joe's,40.75,-73.98,${row}\n`).join("")}`);

describe("a file of venue scores", () => {
  it("joins a venue's rows, the least specific first", () => {
    const { venues } = scoresOf("score,hour,weekday,month,weather", [
      "9,22,Sat,Dec,Light Rain",
      "1,,,,",
      "4,,sat-sun,,any",
    ]);
    expect(venues).toHaveLength(1);
    expect(venues[0].scores).toEqual([
      { score: 1 },
      { score: 4, weekday: 5 },
      { score: 4, weekday: 6 },
      { score: 9, slot: 9, weekday: 5, month: 11, weather: "rain" },
    ]);
  });

  it("puts hours into slots, over midnight too, and averages within one", () => {
    expect(scoresOf("score,hour", ["5,19:00-02:00"]).venues[0].scores.map(({ slot }) => slot)).toEqual([0, 8, 9]);
    expect(scoresOf("score,hour", ["2,7", "4,8"]).venues[0].scores).toEqual([{ score: 3, slot: 1 }]);
  });

  it("shows rows that it cannot take", () => {
    const { warnings } = scoresOf("score,weekday", ["1,", "-1,", "1,6"]);
    expect(warnings).toMatch(/line 3: score "-1" is negative\n.*line 4: weekday "6" .*ambiguous/);
  });
});

describe("a file of category weights", () => {
  it("settles 1.250 by the other numbers", () => {
    expect(readWeights("Category;Weight\nBar;1.250\npark;0,5").weights).toEqual([
      ["bar", 1250],
      ["park", 0.5],
    ]);
    expect(readWeights("category;weight\nbar;1,250\npark;0,5").weights[0]).toEqual(["bar", 1.25]);
    expect(readWeights("category,weight\nbar,1.250").weights).toEqual([["bar", 1.25]]);
  });

  it("refuses what is ambiguous", () => {
    expect(() => readWeights("category;weight\nbar;1,250")).toThrow(/line 2: the comma .* thousands or decimals/);
    expect(() => readWeights("category,weight\nbar,1\nBar,2")).toThrow(/line 3 .* second/);
  });
});
