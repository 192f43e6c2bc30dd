// Rewrites api/ from the built packages.
import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { apiReports, REPORT_FOLDER } from '../tooling/api-reports.js';

const reports = apiReports();
rmSync(REPORT_FOLDER, { recursive: true, force: true });
mkdirSync(REPORT_FOLDER);
for (const [name, report] of reports) writeFileSync(join(REPORT_FOLDER, name), report);
console.log(`Wrote ${reports.size} reports to ${REPORT_FOLDER}`);
