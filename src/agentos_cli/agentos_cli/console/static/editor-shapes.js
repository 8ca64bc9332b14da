// The geometry of the editor's entries, in metres in the map frame.

export const add = ([x, y], [dx, dy]) => [x + dx, y + dy];
export const less = ([x, y], [dx, dy]) => [x - dx, y - dy];
export const between = ([x, y], [u, v]) => [(x + u) / 2, (y + v) / 2];
export const apart = (a, b) => Math.hypot(...less(a, b));
export const turned = ([x, y], yaw) => [x * Math.cos(yaw) - y * Math.sin(yaw), x * Math.sin(yaw) + y * Math.cos(yaw)];
export const snap = (value, step = 0.05) => Number((Math.round(value / step) * step).toFixed(3));
export const snapped = (point, step = 0.05) => point.map((value) => snap(value, step));
export const box = ([x, y], [u, v]) => [[x, y], [u, y], [u, v], [x, v]];
export const edges = (polygon) => polygon.map((corner, index) => [corner, polygon[(index + 1) % polygon.length]]);
export const area = (polygon) => Math.abs(edges(polygon).reduce((sum, [[x, y], [u, v]]) => sum + x * v - u * y, 0)) / 2;

/** A body's corners; `margin` is the least that half a side counts as. */
export function corners({ position, size, yaw }, margin = 0) {
  const half = size.map((side) => Math.max(side / 2, margin));
  return box([-half[0], -half[1]], half).map((corner) => add(position, turned(corner, yaw)));
}

const crossings = (polygon, y) => edges(polygon).filter(([a, b]) => a[1] > y !== b[1] > y)
  .map(([a, b]) => a[0] + ((y - a[1]) / (b[1] - a[1])) * (b[0] - a[0])).sort((a, b) => a - b);

export const holds = (polygon, [x, y]) => crossings(polygon, y).filter((at) => at > x).length % 2 === 1;

/** A point inside, even if the room is L-shaped. */
export function middle(polygon) {
  const heights = polygon.map(([, y]) => y), y = (Math.min(...heights) + Math.max(...heights)) / 2;
  const [from, to] = crossings(polygon, y);
  return to === undefined ? polygon[0] : [(from + to) / 2, y];
}

/** A body with one corner dragged to a point, and the opposite corner where it was. */
export function stretched(body, corner, point) {
  const fixed = corners(body)[(corner + 2) % 4], span = turned(less(point, fixed), -body.yaw);
  const size = span.map((side) => Math.max(0.05, snap(Math.abs(side))));
  const half = size.map((side, axis) => (Math.sign(span[axis]) * side) / 2);
  return { at: snapped(add(fixed, turned(half, body.yaw)), 0.005), size: [...size, body.size[2]] };
}
