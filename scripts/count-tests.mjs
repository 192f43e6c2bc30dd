// Totals the steps of .ci/run from a folder of their exit statuses (NAME.status) and Vitest reports (NAME.json).
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';

const folder = process.argv[2];
let passed = 0;
let failed = 0;
let skipped = 0;

for (const file of readdirSync(folder).filter((file) => file.endsWith('.status'))) {
  const step = basename(file, '.status');
  const hasFailed = Number(readFileSync(join(folder, file), 'utf8')) !== 0;
  const reportPath = join(folder, `${step}.json`);
  if (hasFailed) console.log(`The step "${step}" did not pass.`);
  if (!existsSync(reportPath)) {
    // A step with no tests of its own counts as one.
    if (hasFailed) failed++;
    else passed++;
    continue;
  }
  const report = JSON.parse(readFileSync(reportPath, 'utf8'));
  const brokenFiles = report.testResults.filter(
    (file) => file.status === 'failed' && file.assertionResults.every((test) => test.status !== 'failed'),
  );
  passed += report.numPassedTests;
  skipped += report.numPendingTests;
  // An error thrown outside any test shows only in the exit status.
  failed += Math.max(report.numFailedTests + brokenFiles.length, hasFailed ? 1 : 0);
}

console.log(`${passed} passed, ${failed} failed${skipped > 0 ? `, ${skipped} skipped` : ''}`);
process.exitCode = failed > 0 ? 1 : 0;
