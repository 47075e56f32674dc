export { unpool } from "../context/recurrence.as";
export { sumCompiledRows } from "./compiled-rows.as";
export { poolTexts } from "./context-rows.as";
export { fillFilter } from "./hashtags.as";
export { identify, keyLetters } from "./languages.as";
export { addRows, replaceKeys } from "./tables.as";
export { analyse, endText, keyBigrams } from "./texts.as";
export { hashForm } from "./token-writer.as";
export { tokenize } from "./tokenizer.as";
