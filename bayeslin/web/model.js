// The little of a widget's model that canvas.js and slider.js use.

export function makeModel(values, send) {
  const listeners = new Map();
  const emit = (name, ...given) => listeners.get(name)?.forEach((listener) => listener(...given));
  const model = {
    get: (name) => values[name],
    set: (name, value) => model.update({ [name]: value }),
    update(changes) {
      const changed = Object.keys(changes).filter((name) => changes[name] !== values[name]);
      Object.assign(values, changes);
      for (const name of changed) emit(`change:${name}`);
    },
    on: (name, listener) => listeners.set(name, (listeners.get(name) ?? new Set()).add(listener)),
    off: (name, listener) => listeners.get(name)?.delete(listener),
    save_changes: () => send({ type: "set", value: values.value }),
    send,
    emit,
  };
  return model;
}
