// The tokens that a tab is signed in with. Closing the tab forgets them.

import { memory, place, rename } from "./session.js";

const SLOTS = ["token", "operator"];
const tabs = new BroadcastChannel("handrail");

export const token = (slot) => sessionStorage.getItem(slot);

/** Keep the tokens of a sign-in link. They replace the earlier ones, which may be another person's. */
export function signIn(given) {
  if (!SLOTS.some((slot) => given[slot])) return false;
  for (const name of Object.keys(sessionStorage))
    if (name.startsWith("/") || SLOTS.includes(name)) sessionStorage.removeItem(name);
  for (const slot of SLOTS) if (given[slot]) sessionStorage.setItem(slot, given[slot]);
  return true;
}

export function signOut() {
  tabs.postMessage({ signOut: true });
  forget();
}

function forget() {
  sessionStorage.clear();
  rename({});
  location.reload();
}

/** Values that last as long as the present tokens. */
export const visit = memory("");

function takeFromAddress() {
  const taken = signIn(place());
  if (taken) rename({ ...place(), token: null, operator: null });
  return taken;
}

takeFromAddress();
addEventListener("hashchange", () => takeFromAddress() && location.reload());

// A new tab borrows the tokens of an open one, so that they never have to be stored for good.
const signedIn = () => SLOTS.some(token);
tabs.onmessage = ({ data }) => {
  if (data.signOut) forget();
  else if (data.wanted && signedIn())
    tabs.postMessage(Object.fromEntries(SLOTS.map((slot) => [slot, token(slot)])));
  else if (!signedIn() && signIn(data)) location.reload();
};
if (!signedIn()) tabs.postMessage({ wanted: true });
