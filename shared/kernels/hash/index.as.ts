// The perfect hash function alone, for tables that are built or read outside the text kernels' memory.
export { bucketOf, rowOf } from "../text/tables.as";
