// The console's own addresses. They hold all of a screen's state, so any can be shared or reloaded.

function link(screen, parameters) {
  const query = String(new URLSearchParams(Object.entries(parameters).filter(([, value]) => value)));
  return `#/${screen}${query && "?" + query}`;
}

export const overviewLink = "#/";
export const callsLink = (sender, search = {}) => link("calls", { ...search, sender: sender?.name });
export const storyLink = (sender, { id, batch, key }) => link("call", { sender: sender.name, id, batch, key });

export function here() {
  const [, screen = "", query] = location.hash.match(/^#\/(\w*)\??(.*)$/s) ?? [];
  return { screen, parameters: Object.fromEntries(new URLSearchParams(query)) };
}
