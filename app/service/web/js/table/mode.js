export class TableMode {
  active = false;

  refresh() {}
}
