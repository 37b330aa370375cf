import { BRIDGE, INDOOR, NARROW, PARK_NAMED, TUNNEL } from "../../tiles/way.ts";
import type { Stride } from "../routing/answers.ts";
import type { Course } from "./course.ts";
import type { Cue } from "./landmark.ts";
import type { Ground, Messages, Onto } from "./messages/messages.ts";
import type { Stretch } from "./stretches.ts";

interface Voice {
  lang: string;
  messages: Messages;
  cue: Cue | undefined;
}

/** A stretch with all that its words depend on. */
export interface Scene extends Voice, Pick<Stretch, "manoeuvre" | "crossed"> {
  course: Course;
  onto: Onto | undefined;
  onward: Onto[];
  /** The street that the walker arrives by. */
  fromName: string | undefined;
  /** For a way without a name, the next that has one. */
  towards: string | undefined;
  /** The first name that the stretch runs under. */
  name: string | undefined;
}

export function nameOf(stride: Stride | undefined, lang: string): string | undefined {
  return stride?.way.names?.[lang] ?? stride?.way.name;
}

export function setScene(course: Course, stretches: Stretch[], index: number, { lang, messages, cue }: Voice): Scene {
  const { manoeuvre, crossed, lead, onward } = stretches[index];
  const before = index > 0 ? stretches[index - 1] : undefined;
  const after = index + 1 < stretches.length ? stretches[index + 1] : undefined;
  const passed = !lead && manoeuvre.passages.length > 0 ? course.strides[manoeuvre.exit - 1] : undefined;
  const name = nameOf(lead, lang) ?? nameOf(onward[0], lang) ?? nameOf(passed, lang);
  const onto = lead && { ground: groundOf(lead), name: nameOf(lead, lang) };
  // "At Green Park turn left through Green Park" says it once too often.
  if (onto?.ground === "park" && onto.name === cue?.name) onto.name = undefined;
  return {
    course,
    manoeuvre,
    crossed,
    lang,
    messages,
    cue,
    onto,
    onward: onward.map((stride) => ({ ground: groundOf(stride), name: nameOf(stride, lang) })),
    fromName: nameOf(before?.onward.at(-1) ?? before?.lead, lang),
    towards: lead && !name && !(lead.way.flags & INDOOR) ? nameOf(after?.lead, lang) : undefined,
    name,
  };
}

function groundOf({ way: { kind, flags, name } }: Stride): Ground {
  if (flags & PARK_NAMED) return "park";
  if (flags & NARROW) return name ? "street" : "path";
  if (kind === "square" || kind === "platform" || kind === "room") return kind;
  if (flags & INDOOR) return "corridor";
  if (flags & TUNNEL) return "tunnel";
  if (flags & BRIDGE) return "bridge";
  return kind === "street" ? kind : kind === "sidewalk" ? "pavement" : "path";
}
