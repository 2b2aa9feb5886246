// The words of Table.

export const en = {
};

export const fr = {
};
