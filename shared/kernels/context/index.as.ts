export { addTimes, descend, drop, keepWhere, multiply, multiplyEach, pack, widen } from "./network.as";
export { pool, readOut, unpool } from "./recurrence.as";
