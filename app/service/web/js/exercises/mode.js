export class ExercisesMode {
  active = false;

  refresh() {}
}
