import { dictionaryOf } from "../../text/dictionary.ts";
import WORDS from "./ja-words.json" with { type: "json" };
import { type LanguageRules, words } from "./rules.ts";

export const rules: LanguageRules = {
  language: {
    // Not ねえ: it can stand for ない, but is more often the particle ね drawn out.
    negators: words("ない なかっ なく なくて 無い 無かっ 無く ません ず"),
    stopWords: words(`
      あ い う え お か が き く け こ さ し じ す せ そ た だ ち っ つ て で と
      な に ぬ ね ねえ ねぇ ねー の は ば ま み め も や よ ら り る れ わ を ん ー
      です でし ます まし だっ じゃ では から まで より って けど ので のに てる いる ある
      あり する して なる なっ られ れる たい
      これ それ あれ この その あの ここ こと もの 私 僕 俺 さん ちゃん
    `),
    contrasts: words("けど けれど けれども しかし だが のに"),
    intensifiers: words("とても すごく 凄く めっちゃ めちゃくちゃ 超 かなり 本当に ほんとに マジで"),
    negates: "backward",
    foldsMarks: true,
    dictionary: dictionaryOf(WORDS),
  },
  seeds: {
    positive: words("嬉しい うれしい 楽しい 幸せ 最高 感謝 大好き ありがとう 癒し 感動 笑顔"),
    negative: words("悲しい 辛い つらい 最悪 怒り 不安 寂しい 疲れた 嫌い ストレス イライラ"),
  },
};
