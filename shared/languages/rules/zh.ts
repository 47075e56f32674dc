import { dictionaryOf } from "../../text/dictionary.ts";
import { type LanguageRules, words } from "./rules.ts";
import WORDS from "./zh-words.json" with { type: "json" };

export const rules: LanguageRules = {
  language: {
    negators: words("不 没 没有 别 未 无 不是 不会 不太 并不 从不 毫无 沒 沒有 別 無 不會"),
    stopWords: words(`
      的 地 得 了 着 过 吗 呢 吧 啊 是 在 和 与 或 把 被 给 对 从 到 为 就 也 都
      还
      我 你 他 她 它 我们 你们 他们 这 那 这个 那个 一个 我們 你們 他們 這 這個 那個
      一個
    `),
    contrasts: words("但 但是 可是 不过 然而 不過"),
    intensifiers: words("很 非常 太 真 超 特别 十分 最 特別"),
    dictionary: dictionaryOf(WORDS),
  },
  seeds: {
    positive: words("开心 快乐 幸福 高兴 感恩 喜欢 感动 開心 快樂 高興 喜歡"),
    negative: words("难过 伤心 生气 愤怒 失望 讨厌 郁闷 害怕 難過 傷心 生氣 討厭"),
  },
};
