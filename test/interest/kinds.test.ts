import { expect, test } from "vitest";
import { labelOf, purposeOf } from "../../build/interest/kinds.ts";

test.each(
  Object.entries({
    home: "Home (private); HOME; Residential Building (Apartment / Condo); Housing Development; College Residence Hall; house; Apartments; private_residence; 自宅; Community and Government > Residential Building",
    errand:
      "Office; Corporate Office; Coworking Space; High School; College Academic Building; Gym / Fitness Center; Bank; Doctor's Office; Medical Center; Subway; bus_stop; TrainStation; Road; Neighborhood; Building; Car Park; Funeral Home",
    bar: "Bar; Gastropub; Beer Garden; Hotel Bar; Night Club; Dining and Drinking > Bar > Dive Bar",
    cafe: "Café; coffee_shop; Tea House",
    restaurant: "Steakhouse; Ramen /  Noodle House; Sushi Bar; Seafood; Thai Restaurants",
    shop: "Furniture / Home Store; Bookstore; Paper / Office Supplies Store; Garden Center",
    park: "Park; City Park; Botanical Garden",
    hotel: "Travel and Transportation > Lodging > Hotel",
    theatre: "Opera House; Music Venue",
    place: "; 4bf58dd8d48988d1ce941735; __proto__",
  }),
)("reads the spellings of %s", (purpose, categories) => {
  expect(categories.split("; ").filter((category) => purposeOf(category) !== purpose)).toEqual([]);
});

test("shows a category only when it is a plain word or two", () => {
  expect(labelOf("Art Museum", "museum")).toBe("art museum");
  expect(labelOf("Deli / Bodega", "grocery")).toBe("grocery");
  expect(labelOf("4bf58dd8d48988d1", "place")).toBe("place");
});
