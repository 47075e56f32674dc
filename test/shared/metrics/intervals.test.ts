import { expect, test } from "vitest";
import { wilson } from "../../../shared/metrics/intervals.ts";
import { meanInterval } from "../../../shared/metrics/mean-interval.ts";

const near = (low, high, digits = 8) => ({ low: expect.closeTo(low, digits), high: expect.closeTo(high, digits) });

test.each([
  [0, 10, 0, 0.27753279986288926],
  [10, 10, 0.7224672001371106, 1],
  [1, 3, 0.06149194472039626, 0.7923403991979523],
  [290, 1000, 0.26272203499392915, 0.318885203570004],
  [7, 250, 0.01362805860083922, 0.056657776122860465],
])("the Wilson interval of %i in %i is that of statsmodels", (successes, count, low, high) => {
  expect(wilson(successes, count)).toEqual(near(low, high));
});

// The paper rounds its shares, so each count here is one that rounds to the printed share.
test.each([
  [3080, 10_000, 1, "29.9–31.7"],
  [1250, 10_000, 1, "11.9–13.2"],
  [3612, 10_000, 1, "35.2–37.1"],
  [1312, 10_000, 1, "12.5–13.8"],
  [530, 10_000, 1, "4.9–5.8"],
  [290, 1000, 0, "26–32"],
  [182, 1000, 0, "16–21"],
  [528, 1000, 0, "50–56"],
])("%i in %i has the interval that Han and Kavuluru print", (successes, count, digits, printed) => {
  const { low, high } = wilson(successes, count);
  expect([low, high].map((end) => (100 * end).toFixed(digits)).join("–")).toBe(printed);
});

test.each([
  [[1, 2], -4.853102368216048, 7.853102368216048],
  [[62.1, 60.4, 63.9], 57.7855009164768, 66.48116575018987],
  [[3, 1, 4, 1, 5, 9, 2, 6], 1.5773000437252445, 6.172699956274755],
  [Array.from({ length: 100 }, (_, index) => index ** 2 % 17), 6.982292345457702, 9.237707654542296],
])("t interval %# is that of statsmodels", (values, low, high) => {
  expect(meanInterval(values)).toMatchObject(near(low, high, 6));
});

test("too few observations bound nothing", () => {
  expect(wilson(0, 0)).toEqual({ low: 0, high: 1 });
  expect(meanInterval([3])).toEqual({ mean: 3, low: -Infinity, high: Infinity });
});
