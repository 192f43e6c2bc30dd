import { spawnSync } from 'node:child_process';

/** For `describe.skipIf`. CI sets `NAVGYM_REQUIRE_REDIS`, so that a missing server fails there. */
export const noRedis: boolean =
  !process.env.NAVGYM_REQUIRE_REDIS && spawnSync('redis-server', ['--version']).status !== 0;
