import { tell } from "../cli/terminal.ts";
import { files } from "../lexicon-jobs/local/file-store.ts";
import { loadModel } from "../library/load-model.ts";
import { Model } from "../shared/model/model.ts";
import { fitIdentifier } from "./identifier/fit.ts";
import { nameShares } from "./identifier/names.ts";
import { trainingPosts } from "./identifier/posts.ts";
import { languageProfiles } from "./identifier/profiles.ts";

// Replaces the shipped model's language identifier, and keeps all else.
const [wordfreqFolder] = process.argv.slice(2);
if (!wordfreqFolder) {
  tell("Give the `data` folder of the wordfreq package (see docs/languages.md).");
  process.exit(1);
}
const posts = trainingPosts();
const identifier = fitIdentifier(languageProfiles(wordfreqFolder, posts), nameShares(posts));
const model = await Model.of({ ...(await loadModel()).data, identifier });
await files.put("models/english.model", model.bytes);
tell(`Model ${model.id} tells ${identifier.codes.length - 1} languages apart.`);
