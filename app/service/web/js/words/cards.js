// The words of Cards.

export const en = {
};

export const fr = {
};
