// How far each view of each item was scrolled, for as long as the tab is open.

const STORED = "whichrun-places";
const MOST = 300;

const places = new Map(stored());

function stored() {
  try {
    return JSON.parse(sessionStorage.getItem(STORED)) ?? [];
  } catch {
    return [];
  }
}

function scrollers(body) {
  return [body, ...body.querySelectorAll(".paper-grid, .candidate")];
}

export function rememberPlace(key, body) {
  places.delete(key);
  places.set(key, scrollers(body).map((box) => [box.scrollLeft, box.scrollTop]));
  if (places.size > MOST) places.delete(places.keys().next().value);
}

// False if the view has not been open before.
export function returnToPlace(key, body) {
  if (!places.has(key)) return false;
  scrollers(body).forEach((box, index) => box.scrollTo(...(places.get(key)[index] ?? [0, 0])));
  return true;
}

export function storePlaces() {
  try {
    sessionStorage.setItem(STORED, JSON.stringify([...places]));
  } catch {
    // With storage blocked, the places last for this page.
  }
}
