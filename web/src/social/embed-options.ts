// What the address of an embed may ask for, as in `#at=96,54&zoom=4&transparent=1&counter=1&badge=0`.

import { type LinkedView, viewIn, withFields, withView } from "./view-link";

const USUAL = { transparent: false, counter: false, badge: true };
const SWITCH_NAMES = Object.keys(USUAL) as (keyof EmbedSwitches)[];

export type EmbedSwitches = typeof USUAL;
export type EmbedOptions = EmbedSwitches & { view: LinkedView };

export const USUAL_EMBED: EmbedOptions = { ...USUAL, view: {} };

const ON = /^(1|true|on|yes|)$/i;
const OFF = /^(0|false|off|no)$/i;
const SWITCH = { form: RegExp(`${ON.source}|${OFF.source}`, "i"), wanted: "1 or 0" };
const WHOLE_NUMBER = { form: /^\d{1,15}$/, wanted: "a whole number" };

const FORMS = new Map([
  ["at", { form: /^-?\d{1,10},-?\d{1,10}$/, wanted: "a column and a row, such as 96,54" }],
  ["zoom", { form: /^(?=[\d.]*[1-9])\d{1,9}(\.\d+)?(e-\d+)?$/, wanted: "a number above 0" }],
  ["gen", WHOLE_NUMBER],
  ["before", WHOLE_NUMBER],
  ...SWITCH_NAMES.map((name) => [name, SWITCH] as const),
]);

/** Options may follow `#` or `?`. One that cannot be read is left out, and has a line in `problems`. */
export function embedOptionsIn(link: string): EmbedOptions & { problems: string[] } {
  const { search, hash } = new URL(link.replace(/%(23|26|3D)/gi, decodeURIComponent));
  // Other sites add fields of their own to a query.
  const query = [...new URLSearchParams(search)].filter(([name]) => FORMS.has(name));
  const fields = new Map([...query, ...new URLSearchParams(hash.slice(1))]);
  fields.delete("key");

  const problems: string[] = [];
  for (const [name, value] of fields) {
    const expected = FORMS.get(name);
    if (expected?.form.test(value)) continue;
    fields.delete(name);
    problems.push(
      expected
        ? `“${name}” in the address must be ${expected.wanted}, but is “${value}”.`
        : `“${name}” in the address is not an option. The options are: at, zoom, gen, ${SWITCH_NAMES.join(", ")}.`,
    );
  }
  const options = { ...USUAL, view: viewIn(withFields("", Object.fromEntries(fields))), problems };
  for (const name of SWITCH_NAMES) {
    const value = fields.get(name);
    if (value !== undefined) options[name] = ON.test(value);
  }
  return options;
}

/** Names only what differs from the usual. */
export function withEmbedOptions(path: string, options: EmbedOptions): string {
  const changed = SWITCH_NAMES.filter((name) => options[name] !== USUAL[name]);
  const fields = Object.fromEntries(changed.map((name) => [name, Number(options[name])]));
  return withFields(withView(path, options.view), fields);
}
