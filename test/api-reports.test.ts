import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { apiReports, REPORT_FOLDER } from '../tooling/api-reports.js';

const ADVICE = 'If the change is meant, run `npm run api` and add a changeset';

it('offers exactly the API that api/ records', () => {
  const reports = apiReports();
  expect(readdirSync(REPORT_FOLDER).sort(), ADVICE).toEqual([...reports.keys()].sort());
  for (const [name, report] of reports) {
    expect.soft(report, `${name}. ${ADVICE}`).toBe(readFileSync(join(REPORT_FOLDER, name), 'utf8'));
  }
});
