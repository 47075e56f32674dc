// jStat ships no types. This is the part that we use.
declare module "jstat" {
  const jStat: { studentt: { inv(probability: number, degreesOfFreedom: number): number } };
  export default jStat;
}
