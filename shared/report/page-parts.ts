import { spellOptions } from "../errors.ts";
import type { ClassStyle } from "./class-styles.ts";
import { type Content, html } from "./markup.ts";

/** The first cell of each row is its heading. */
export function table(headings: readonly Content[], rows: readonly (readonly Content[])[]): Content {
  return html`<div class="scroll"><table>
<tr>${headings.map((heading) => html`<th scope="col">${heading}</th>`)}</tr>
${rows.map(([name, ...cells]) => html`<tr><th scope="row">${name}</th>${cells.map((cell) => html`<td>${cell}</td>`)}</tr>\n`)}
</table></div>`;
}

/** An attribute that gives an element its class's colour. A name is the user's text, so it cannot be a CSS class. */
export const inColour = ({ colour }: ClassStyle): Content => colour && html` style="color: ${colour}"`;

/** A message with its options in plain words, since the page's reader may use the command, the library or a bucket. */
export const inPlainWords = (message: string): string =>
  spellOptions(message, (name, value) => {
    const words = name.replace(/[A-Z]/g, (capital) => ` ${capital.toLowerCase()}`);
    return `the ${words} setting${value === undefined ? "" : ` “${value}”`}`;
  });
