// The words of the review.

export const en = {
};

export const fr = {
};
