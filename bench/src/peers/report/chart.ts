import { figure, type Panel } from './report.js';

const PANEL_WIDTH = 440;
const LABEL_WIDTH = 170;
const LONGEST_BAR = 195;
const ROW_HEIGHT = 22;
const HEADING_HEIGHT = 56;
const MARGIN = 16;

/** Bar charts in two columns, each on its own linear scale from zero. */
export function chartSvg(panels: readonly Panel[]): string {
  const groups: string[] = [];
  let top = 0;
  for (let first = 0; first < panels.length; first += 2) {
    const pair = panels.slice(first, first + 2);
    groups.push(
      ...pair.map(
        (panel, column) =>
          `<g transform="translate(${MARGIN + column * PANEL_WIDTH} ${top})">\n${panelSvg(panel)}\n</g>`,
      ),
    );
    top += HEADING_HEIGHT + ROW_HEIGHT * Math.max(...pair.map(({ bars }) => bars.length)) + MARGIN;
  }
  const [width, height] = [2 * PANEL_WIDTH + MARGIN, top];
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" viewBox="0 0 ${width} ${height}" role="img" font-family="system-ui, sans-serif" font-size="13" fill="#1f2933">`,
    '<title>navgym beside its peers</title>',
    `<rect width="${width}" height="${height}" rx="8" fill="#fff"/>`,
    ...groups,
    '</svg>\n',
  ].join('\n');
}

function panelSvg({ title, unit, bars }: Panel): string {
  const most = Math.max(...bars.map(({ value }) => value));
  const rows = bars.map(({ label, value }, index) => {
    const y = HEADING_HEIGHT + index * ROW_HEIGHT;
    const length = Math.max(1, Math.round((LONGEST_BAR * value) / most));
    const isOurs = label.startsWith('navgym');
    return [
      `<text x="${LABEL_WIDTH - 8}" y="${y + 13}" text-anchor="end" font-weight="${isOurs ? 600 : 400}">${label}</text>`,
      `<rect x="${LABEL_WIDTH}" y="${y}" width="${length}" height="17" fill="${isOurs ? '#0b7a75' : '#a7b0ba'}"/>`,
      `<text x="${LABEL_WIDTH + length + 6}" y="${y + 13}">${figure(value)}</text>`,
    ].join('');
  });
  return [
    `<text y="26" font-size="15" font-weight="600">${title}</text>`,
    `<text y="44" fill="#616e7c">${unit}</text>`,
    ...rows,
  ].join('\n');
}
