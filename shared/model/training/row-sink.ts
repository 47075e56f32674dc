import type { FeatureGroup, Sink } from "../../features/feature-group.ts";
import { Matrix } from "../../learn/matrix.ts";
import { withCapacity } from "../../tables/grow.ts";
import { combine } from "../../tables/hash.ts";

/** The training sink: gives each feature a column, and each text a row of a matrix. */
export class RowSink implements Sink {
  readonly matrix = new Matrix();
  /** The groups' names. The first is that of the features that belong to none. */
  readonly groups = [""];
  private readonly groupNumbers = new Map<FeatureGroup | undefined, number>([[undefined, 0]]);
  private group?: FeatureGroup;
  private groupNumberByColumn = new Int32Array(1024);
  private columnCount = 0;
  private featureByColumn = new Int32Array(1024);
  /** Open addressing: a feature, then its column plus one, or 0 where free. */
  private slots = new Int32Array(4096);
  /** Where each column last stood in `columns`; stale unless that place still holds it. */
  private places = new Int32Array(1024);
  private columns = new Int32Array(1024);
  private values = new Float64Array(1024);
  private length = 0;
  private weight = 1;

  /** Each column's feature. */
  get features(): Int32Array {
    return this.featureByColumn.subarray(0, this.columnCount);
  }

  /** Each column's index in `groups`. */
  get groupByColumn(): Int32Array {
    return this.groupNumberByColumn.subarray(0, this.columnCount);
  }

  enter(group?: FeatureGroup): void {
    this.group = group;
  }

  focus(_first: number, _last: number, weight: number): void {
    this.weight = weight;
  }

  add(feature: number, value: number): void {
    const column = this.columnOf(feature);
    let place = this.places[column];
    if (place >= this.length || this.columns[place] !== column) {
      place = this.length++;
      if (place === this.columns.length) {
        this.columns = withCapacity(this.columns, this.length);
        this.values = withCapacity(this.values, this.length);
      }
      this.places[column] = place;
      this.columns[place] = column;
      this.values[place] = 0;
    }
    this.values[place] += value * this.weight;
  }

  endRow(): void {
    this.matrix.addRow(this.columns, this.values, this.length);
    this.length = 0;
  }

  private columnOf(feature: number): number {
    const slot = this.slotOf(feature);
    return this.slots[slot + 1] > 0 ? this.slots[slot + 1] - 1 : this.addColumn(feature);
  }

  private slotOf(feature: number): number {
    const { slots } = this;
    const mask = slots.length - 2;
    let slot = combine(0, feature) & mask;
    while (slots[slot + 1] !== 0 && slots[slot] !== feature) slot = (slot + 2) & mask;
    return slot;
  }

  private addColumn(feature: number): number {
    const added = this.columnCount++;
    this.featureByColumn = withCapacity(this.featureByColumn, this.columnCount);
    this.places = withCapacity(this.places, this.columnCount);
    this.featureByColumn[added] = feature;
    const { group, groupNumbers } = this;
    if (group && !groupNumbers.has(group)) groupNumbers.set(group, this.groups.push(group.name) - 1);
    this.groupNumberByColumn = withCapacity(this.groupNumberByColumn, this.columnCount);
    this.groupNumberByColumn[added] = groupNumbers.get(group) as number;
    const isFull = this.columnCount * 4 > this.slots.length;
    if (isFull) this.slots = new Int32Array(this.slots.length * 2);
    for (let column = isFull ? 0 : added; column <= added; column++) {
      const slot = this.slotOf(this.featureByColumn[column]);
      this.slots[slot] = this.featureByColumn[column];
      this.slots[slot + 1] = column + 1;
    }
    return added;
  }
}
