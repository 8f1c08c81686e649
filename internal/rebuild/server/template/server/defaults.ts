// What the server puts in a column that a caller does not give.

export const newId = () => crypto.randomUUID();

export const now = () => new Date().toISOString();

export const today = () => now().slice(0, 10);

/** As `now`, with a space for the T. */
export const spacedNow = () => now().replace("T", " ");
