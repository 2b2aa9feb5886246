// The words of Exercises.

export const en = {
};

export const fr = {
};
