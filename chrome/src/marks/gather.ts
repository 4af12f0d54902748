import { overlap, type Rect } from "../protocol.ts";

export interface Gathering<Member> {
  /** The spot of its first member. */
  spot: Rect;
  members: [Member, ...Member[]];
}

/** Gathers the pins whose spots come within `gap` of each other, so that none is drawn over another. */
export function gather<Member extends { spot: Rect }>(pins: Member[], gap: number): Gathering<Member>[] {
  const gatherings: Gathering<Member>[] = [];
  for (const pin of pins) {
    const near = gatherings.find(({ spot }) => overlap(spot, pin.spot, gap));
    if (near) near.members.push(pin);
    else gatherings.push({ spot: pin.spot, members: [pin] });
  }
  return gatherings;
}
