import type { Frame as AnyFrame, KnownEvent, View } from "openapi";

type Brief<Event> = Event extends unknown ? Omit<Event, "version" | "turn" | "turn_deadline"> : never;

/** An event as the stream of views has it. Without a `Type` it is any, and can be narrowed by its `type`. */
export type TableEvent<Type = KnownEvent["type"]> = Brief<Extract<KnownEvent, { type: Type }>>;

/** A view, and all events since the one before. */
export type Update = { view: View; events: TableEvent[] };

/** A moment of a finished round, with events that can be narrowed. */
export type Frame = Omit<AnyFrame, "events" | "secrets"> & {
  events: TableEvent[];
  secrets: { seat: number; event: TableEvent }[];
};
