import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { extname, join } from 'node:path';

/** All that is served, by URL path. A request is only ever a key of this map, and never reaches the disk. */
export type Site = Map<string, Uint8Array>;

const LOOPBACK = '127.0.0.1';
/** Another site could point a name of its own at this machine and read the scene. Any port will do, for tunnels. */
const LOOPBACK_HOST = /^(127\.0\.0\.1|localhost|\[::1\])(:\d+)?$/i;
const MEDIA_TYPES: Record<string, string> = {
  '.html': 'text/html; charset=utf-8',
  '.js': 'text/javascript; charset=utf-8',
  '.css': 'text/css; charset=utf-8',
  '.svg': 'image/svg+xml',
  '.png': 'image/png',
  '.wasm': 'application/wasm',
  '.sqlite': 'application/vnd.sqlite3',
};

export function readSite(folder: string, urlPath = '', site: Site = new Map()): Site {
  for (const entry of readdirSync(folder, { withFileTypes: true })) {
    const [file, url] = [join(folder, entry.name), `${urlPath}/${encodeURI(entry.name)}`];
    if (entry.isDirectory()) readSite(file, url, site);
    else site.set(url, readFileSync(file));
  }
  return site;
}

/** Serves on loopback until the process ends: at `port` if it can be had, or else at a free one. */
export async function serveSite(site: Site, port: number): Promise<AddressInfo> {
  const server = createServer((request, response) => answer(site, request, response));
  try {
    await once(server.listen(port, LOOPBACK), 'listening');
  } catch {
    await once(server.listen(0, LOOPBACK), 'listening');
  }
  return server.address() as AddressInfo;
}

function answer(site: Site, { method, url = '', headers }: IncomingMessage, response: ServerResponse): void {
  const refuse = (status: number, reason: string): void => {
    response.writeHead(status, { 'content-type': 'text/plain', allow: 'GET, HEAD' }).end(`${reason}\n`);
  };
  const path = url.split('?')[0].replace(/^\/$/, '/index.html');
  const body = site.get(path);
  if (!LOOPBACK_HOST.test(headers.host ?? '')) refuse(403, 'The viewer only answers at localhost.');
  else if (method !== 'GET' && method !== 'HEAD') refuse(405, 'The viewer only answers GET and HEAD.');
  else if (body === undefined) refuse(404, 'Not found.');
  else {
    response.writeHead(200, {
      'content-type': MEDIA_TYPES[extname(path)] ?? 'application/octet-stream',
      'content-length': body.length,
      'cache-control': 'no-store',
      'cross-origin-resource-policy': 'same-origin',
      'x-content-type-options': 'nosniff',
    });
    response.end(body);
  }
}
