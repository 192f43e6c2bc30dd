const sources = import.meta.glob<string>('../{headless,scene-producer,colyseus}/*.ts', {
  query: '?raw',
  import: 'default',
  eager: true,
});
for (const listing of document.querySelectorAll('pre')) listing.textContent = sources[`../${listing.dataset.source}`];
