// Lists the files of the example that the address names.
const sources = import.meta.glob<string>(['../*/**/*.{ts,html}', '!../{dist,gallery,node_modules,test}/**'], {
  query: '?raw',
  import: 'default',
});

const example = new URLSearchParams(location.search).get('example');
const folder = `../${example}/`;
const rank = (path: string): number => Number(path.endsWith('.html')) - Number(path.endsWith('/main.ts'));
const paths = Object.keys(sources)
  .filter((path) => path.startsWith(folder))
  .sort((a, b) => rank(a) - rank(b));

if (paths.length > 0) (document.querySelector('h1') as HTMLElement).textContent = `examples/${example}`;
if (paths.includes(`${folder}index.html`)) {
  Object.assign(document.getElementById('run') as HTMLElement, { href: `${folder}index.html`, hidden: false });
}
const texts = await Promise.all(paths.map((path) => sources[path]()));
paths.forEach((path, i) => {
  const name = path.slice(folder.length);
  const file = Object.assign(document.createElement('details'), { id: name, open: true });
  file.append(
    Object.assign(document.createElement('summary'), { textContent: name }),
    Object.assign(document.createElement('pre'), { textContent: texts[i] }),
  );
  document.body.append(file);
});
document.getElementById(location.hash.slice(1))?.scrollIntoView();

export {};
