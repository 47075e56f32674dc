import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { packageFile } from "../../lexicon-jobs/local/package-file.ts";
import { STYLE } from "./style.ts";

/** The bundle of ./client/main.ts. */
const SCRIPT = readFileSync(packageFile("#page"), "utf8");

const hashOf = (source: string): string => `'sha256-${createHash("sha256").update(source).digest("base64")}'`;

/** The page of `undertone serve`. Its policy lets it run its own script and style, and speak only to its own server. */
export const PAGE = {
  statusCode: 200,
  headers: {
    "content-type": "text/html; charset=utf-8",
    "content-security-policy": `default-src 'none'; connect-src 'self'; img-src data:; script-src ${hashOf(SCRIPT)}; style-src ${hashOf(STYLE)}`,
  },
  body: `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Undertone</title>
<link rel="icon" href="data:,">
<style>${STYLE}</style>
</head>
<body><main>
<h1>Undertone</h1>
<label for="text">Text</label>
<div>
<div id="box"><textarea id="text" rows="2" dir="auto" autofocus placeholder="The staff were lovely, and the coffee is not bad at all"></textarea></div>
<div id="phrase"></div>
</div>
<p id="waiting" class="warning" role="status"></p>
<div id="result"></div>
<div id="sentences"></div>
<div class="columns">
<section>
<label for="targets">Toward a target</label>
<input id="targets" dir="auto" autocomplete="off" placeholder="staff, coffee">
<div id="toward"></div>
</section>
<section>
<label for="word">Look up a word</label>
<input id="word" type="search" dir="auto" maxlength="200" autocapitalize="none" autocomplete="off" placeholder="lovely">
<select id="language" aria-label="The word's language" hidden><option value="">In the text's language</option></select>
<div id="scores"></div>
</section>
</div>
</main>
<script type="module">${SCRIPT}</script>
</body>
</html>
`,
};
