import { type BlockedGrid, NavWorld, type NavWorldOptions, restoreWorld, WalkView } from '@navgym/hta';
import { flattenError } from '../protocol/errors.js';
import { HostedWorld } from './hosted-world.js';

/** What a thread exposes through Comlink. Its methods are synchronous, so calls run in the order that they were made. */
export class WorldHost {
  private world: HostedWorld | undefined;

  open(source: BlockedGrid | Uint8Array, options: NavWorldOptions): void {
    keepingErrorCodes(() => {
      const isSnapshot = source instanceof Uint8Array;
      this.world = new HostedWorld(
        isSnapshot ? restoreWorld(source) : new NavWorld(WalkView.fromBlocked(source), options),
      );
    });
  }

  call(method: keyof HostedWorld, args: unknown[]): unknown {
    return keepingErrorCodes(() => Reflect.apply(HostedWorld.prototype[method], this.world, args));
  }

  /** Takes a Web Lock, which the browser gives up when the thread ends. Resolves to whether it has the lock. */
  holdLock(name: string): Promise<boolean> {
    return new Promise((resolve) => {
      const holdForEver = (): Promise<never> => new Promise(() => resolve(true));
      navigator.locks.request(name, holdForEver).catch(() => resolve(false));
    });
  }
}

function keepingErrorCodes<Result>(job: () => Result): Result {
  try {
    return job();
  } catch (error) {
    throw flattenError(error);
  }
}
