export class CardsMode {
  active = false;
  hasBoard = false;

  refresh() {}
}
