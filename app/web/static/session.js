// What a tab remembers: its drafts and where it is. Closing the tab forgets all of it.

export const place = () => Object.fromEntries(new URLSearchParams(location.hash.slice(1)));

export const link = (where) => `#${new URLSearchParams(Object.entries(where).filter(([, value]) => value))}`;

/** Change the address with no new history entry and no `hashchange`. */
export const rename = (where) =>
  history.replaceState(null, "", link(where).replace(/^#$/, location.pathname + location.search));

/** Values kept for one user, as JSON in `stored`. Setting null removes one. */
export const memory = (user, stored = sessionStorage, changed = () => {}) => ({
  get: (name) => JSON.parse(stored[`${user}/${name}`] ?? null),
  set(name, value) {
    if (value) stored[`${user}/${name}`] = JSON.stringify(value);
    else delete stored[`${user}/${name}`];
    changed();
  },
});
