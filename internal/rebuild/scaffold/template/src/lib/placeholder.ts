/** The address of a plain picture. Replace each use by a file in public/. */
export function placeholder(width: number, height: number, color: string) {
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" viewBox="0 0 ${width} ${height}" preserveAspectRatio="none"><rect width="100%" height="100%" fill="${color}" stroke="#8884" stroke-width="2" vector-effect="non-scaling-stroke"/></svg>`;
  return `data:image/svg+xml,${encodeURIComponent(svg)}`;
}
