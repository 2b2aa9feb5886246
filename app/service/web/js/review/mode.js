export class ReviewMode {
  active = false;

  refresh() {}
}
