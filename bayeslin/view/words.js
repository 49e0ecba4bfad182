// Marks a message for translation, and fills in its placeholders. Python replaces the message itself
// before a browser gets the script, so it must be one literal in double quotes.
export const _ = (message, values = {}) => message.replace(/\{(\w+)\}/g, (field, name) => values[name] ?? field);
