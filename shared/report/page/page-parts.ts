import { type Content, html } from "./markup.ts";

/** The first cell of each row is its heading, and a lone cell after it spans the rest. It scrolls by keyboard too. */
export function table(name: string, headings: readonly Content[], rows: readonly (readonly Content[])[]): Content {
  const row = ([heading, ...cells]: readonly Content[]): Content => {
    const span = cells.length < headings.length - 1 && html` colspan="${headings.length - 1}"`;
    return html`<tr><th scope="row">${heading}</th>${cells.map((cell) => html`<td${span}>${cell}</td>`)}</tr>\n`;
  };
  return html`<div class="scroll" role="group" aria-label="${name}" tabindex="0"><table>
<thead><tr>${headings.map((heading) => html`<th scope="col">${heading}</th>`)}</tr></thead>
<tbody>${rows.map(row)}</tbody>
</table></div>`;
}

/** An attribute that gives an element its class's colour. A name is the user's text, so it cannot be a CSS class. */
export const inColour = ({ colour }: { readonly colour?: string }): Content =>
  colour && html` style="color: ${colour}"`;

export const note = (content: Content): Content => content && html`<p class="note">${content}</p>`;
export const warning = (content: Content): Content => content && html`<p class="warning">${content}</p>`;
