// Marks a message for translation, and fills in its placeholders. Python replaces the message itself
// before a browser gets the script, so it must be one literal in double quotes.
export const _ = (message, values = {}) => message.replace(/\{(\w+)\}/g, (field, name) => values[name] ?? field);

// A paragraph of the sentences that are not empty. Not every language puts a space between them.
export const sentences = (...texts) =>
  texts.reduce((first, second) => (first && second ? _("{first} {second}", { first, second }) : first || second), "");
