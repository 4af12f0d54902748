// Finds a slide whose words were all rewritten, by the slides around it.

/**
 * The place in `titles` of the slide that stood at `index` in `earlier`. Where several stand between the same
 * neighbours, `likeness` decides, and then the distance from the neighbour before.
 */
export function counterpartOf(
  index: number,
  earlier: string[],
  titles: string[],
  likeness: (place: number) => number,
): number {
  const placeOf = (title: string, all: string[]) =>
    all.lastIndexOf(title) === all.indexOf(title) ? all.indexOf(title) : -1;
  const places = earlier.map((title) => (placeOf(title, earlier) < 0 ? -1 : placeOf(title, titles)));
  const before = places.findLastIndex((place, at) => at < index && place >= 0);
  const start = places[before] ?? -1;
  const end = places.find((place, at) => at > index && place > start) ?? titles.length;
  const between = [...titles.keys()].filter((place) => start < place && place < end && !places.includes(place));
  const expected = start + index - before;
  const distance = (place: number) => Math.abs(place - expected);
  const [best] = between.sort((a, b) => likeness(b) - likeness(a) || distance(a) - distance(b));
  return best ?? Math.min(start + 1, titles.length - 1);
}
