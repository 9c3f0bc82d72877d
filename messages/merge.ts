type All<Parts> = Parts extends [infer First, ...infer Rest] ? First & All<Rest> : unknown;

type Branch = { [key: string]: Branch | string | undefined };

function addTo(whole: Branch, part: Branch): Branch {
  for (const key in part) {
    const [known, added] = [whole[key], part[key]];
    whole[key] = typeof known === 'object' && typeof added === 'object' ? addTo(known, added) : added;
  }
  return whole;
}

/** A language's catalogue is one file per topic, each with its share of the same sections. The parts are used up. */
export function mergeParts<Parts extends Branch[]>(...parts: Parts): All<Parts> {
  return parts.reduce(addTo, {}) as All<Parts>;
}
