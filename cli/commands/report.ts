import { type Command, Option } from "commander";
import { type ReportOptions, report, reportPaths } from "../../library/report.ts";
import { quote } from "../../shared/errors.ts";
import { areSentiments } from "../../shared/labels.ts";
import { largestClasses } from "../../shared/report/class-shares.ts";
import type { Findings } from "../../shared/report/findings.ts";
import { percent, range, whole } from "../../shared/report/numbers.ts";
import {
  describeCopies,
  describeLabels,
  describeStrays,
  describeTargets,
  describeUnknown,
} from "../../shared/report/remarks.ts";
import { DATE_ORDERS, INTERVALS } from "../../shared/report/settings.ts";
import { addReadOptions, INPUT_HELP, languageOption, modelOption, repeated, threadsOption } from "../options.ts";
import { addTargetColumnOption, addTargetOptions } from "../target-options.ts";
import { showProgress, tell, tellFailures } from "../terminal.ts";

const LISTED_CLASSES = 8;

function describeShares({ classes, overall, allowsForModelError }: Findings): string {
  const shares = largestClasses(classes, overall, LISTED_CLASSES).map((label) => {
    const each = overall.shares[label];
    // In quotes, since a user's class may be a number or hold a comma.
    const name = areSentiments(classes) ? label : quote(label);
    return `${percent(each.share)} ${name}${allowsForModelError ? ` (likely ${range(each)})` : ""}`;
  });
  const unlisted = classes.length - shares.length;
  const more = unlisted > 0 ? `, and ${unlisted} smaller ${unlisted === 1 ? "class" : "classes"}` : "";
  return `Of ${whole(overall.posts)} posts: ${shares.join(", ")}${more}.`;
}

export function addReport(program: Command): void {
  const command = program
    .command("report")
    .description("write a web page on the sentiment or classes of all the posts, by group and over time")
    .argument("<input...>", INPUT_HELP)
    .requiredOption("-o, --output <file>", "NAME.html; the numbers go to NAME.summary.json and NAME.summary.csv")
    .option("--labels <file>", "a random sample with people's labels, from the sample command, to correct the shares")
    .option("--label-map <pairs>", "what other labels in that file mean, as in good=positive,spam=skip")
    .option("--distinct", "count each text once, however often it is repeated or retweeted")
    .option("--by <column>", "the column or JSON field to group by, such as user.location; repeat to cross", repeated)
    .option("--time <column>", "the column or JSON field that holds the time")
    .option("--time-zone <zone>", "whose clock the periods follow, such as Europe/London (default: UTC)")
    .addOption(
      new Option("--interval <period>", "the length of a period (default: to suit the span)").choices(INTERVALS),
    )
    .addOption(new Option("--date-order <order>", "what a date like 01/02/2024 means").choices(DATE_ORDERS))
    .addOption(languageOption())
    .addOption(modelOption())
    .addOption(threadsOption());
  addTargetColumnOption(addTargetOptions(command));
  addReadOptions(command, { labels: false }).action(
    async (inputs: string[], options: ReportOptions & { output: string }) => {
      const findings = await report(inputs, options.output, { ...options, onProgress: showProgress });
      const { overall, labels, headlines, time, failures } = findings;
      tell(overall.posts > 0 ? describeShares(findings) : "No post could be judged.");
      if (labels) tell(describeLabels(labels));
      if (labels?.doubt) tell(labels.doubt);
      for (const headline of headlines) tell(headline);
      for (const remark of [describeTargets(findings), describeCopies(findings)]) if (remark) tell(remark);
      if (overall.unknown > 0) tell(`Set apart as unknown: ${describeUnknown(findings)}.`);
      if (time?.undated.count)
        tell(`Posts without a readable date: ${time.undated.count}. The first: ${time.undated.first}`);
      if (time?.strays.length) tell(describeStrays(time));
      tellFailures(failures);
      tell(`Wrote ${Object.values(reportPaths(options.output)).join(", ")}.`);
    },
  );
}
