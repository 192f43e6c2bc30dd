import { describe, expect, it } from 'vitest';
import { anchorOf } from '../src/index.js';
import { at, cost, draw, edit, FLYER, flow, follow, guide, LIQUID, publish, sideView, WALKER } from './worlds.js';

describe.each([
  ['a guide', guide],
  ['a flow field', flow],
])('with %s', (_, request) => {
  it.each(['rectangular', 'hex-pointy'])('a duck swims, takes off by one rule and lands on a %s pond', (topology) => {
    const lake = draw(sideView('         ', '~~~~#~~~~'), {
      topology,
      legend: { ' ': { media: ['gas'], enterCost: 2 } },
    });
    lake.builder
      .addRule({ id: 'take-off', scope: 'face-contact', fromMedium: 'liquid', toMedium: 'gas', requires: ['fly'] })
      .addRule({ id: 'land', scope: 'face-contact', fromMedium: 'gas', toMedium: 'liquid' });
    const world = publish(lake);
    const duck = { ...WALKER, media: ['liquid', 'gas'], capabilities: ['swim', 'fly'] };
    const trip = { agent: duck, startMedium: 'liquid', targetMedia: ['liquid'] };

    const { lease } = request(world, at(0), at(8), trip);
    const { status, actions, foot } = follow(lease, anchorOf(lake.grid, at(0), 'liquid', duck));
    expect({ status, actions }).toEqual({ status: 'arrived', actions: ['take-off', 'land'] });
    expect(lake.grid.cellAt(foot)).toEqual(at(8));
    // Eight along, one up and one down, and three cells of air.
    expect(cost(world, at(0), at(8), trip)).toBe(8 + 2 + 3 * 2);
    expect(world.inspectMap('map').map.transitions).toEqual([]);

    expect(request(world, at(0), at(8), { ...trip, agent: { ...duck, capabilities: ['swim'] } }).status).toBe(
      'no-path',
    );
    expect(request(world, at(0), at(8), { ...trip, allowTransitions: false }).status).toBe('no-path');
  });

  it('a ladder is added and moved by overlay, and the held instruction goes stale', () => {
    const house = draw(sideView('....', '####', '....'));
    const world = publish(house);
    const trip = [world, at(0), at(0, 0, 2), { agent: { ...WALKER, capabilities: ['climb'] } }];
    const ladderAt = (x) => ({
      op: 'set-transition',
      transition: { id: 'ladder', from: at(x), to: at(x, 0, 2), requires: ['climb'], cost: 4 },
    });
    expect(request(...trip).status).toBe('no-path');

    edit(world, ladderAt(1));
    expect(cost(...trip)).toBe(6);
    const { lease } = request(...trip);
    const next = lease.advance ?? lease.sample;
    next(at(0.5, 0.5));
    const { instruction } = next(at(1.5, 0.5));
    expect(instruction).toMatchObject({ source: 'transition', id: 'ladder', to: { foot: at(1.5, 0.5, 2) } });
    expect(next(at(0.5, 0.5, 2))).toEqual({ status: 'transition', instruction });

    edit(world, ladderAt(3));
    expect(lease.completeTransition(instruction)).toBe('stale');
    expect(next(at(1.5, 0.5))).toEqual({ status: 'stale' });
    expect(cost(...trip)).toBe(10);
    expect(follow(request(...trip).lease, at(0.5, 0.5))).toMatchObject({ status: 'arrived', actions: ['ladder'] });
  });

  it('a flood turns gas to liquid', () => {
    const world = publish(draw(sideView('     ', '#   #')));
    const swimmer = { agent: { ...WALKER, media: ['liquid'] } };
    const { lease } = request(world, at(1), at(3), { agent: FLYER });
    expect(request(world, at(1), at(3), swimmer).status).toBe('invalid-start');

    edit(world, ...[1, 2, 3].map((x) => ({ op: 'set-cell', at: at(x), cell: LIQUID })));
    expect(lease.status).toBe('stale');
    expect(request(world, at(1), at(3), { agent: FLYER }).status).toBe('invalid-start');
    expect(cost(world, at(1), at(3), swimmer)).toBe(2);

    edit(world, ...[1, 2, 3].map((x) => ({ op: 'revert-cell', at: at(x) })));
    expect(cost(world, at(1), at(3), { agent: FLYER })).toBe(2);
  });

  it('a teleporter joins two maps, and its gap costs nothing', () => {
    const town = draw([['...']], { id: 'town' });
    const moon = draw([['M..']], {
      id: 'moon',
      topology: 'hex-pointy',
      origin: at(5000, 0, 900),
      legend: { M: { media: ['solid'], enterCost: 0.5 } },
    });
    const pad = anchorOf(moon.grid, at(0), 'solid', WALKER);
    town.builder.addTransition({
      id: 'gate',
      from: at(2),
      fromPoint: at(2.75, 0.5),
      to: { mapId: 'moon', ...at(0) },
      toPoint: { ...pad, x: pad.x - 0.125 },
      requires: ['teleport'],
      cost: 3,
    });
    const world = publish([town, moon]);
    const ends = [
      { mapId: 'town', ...at(0) },
      { mapId: 'moon', ...at(2) },
    ];
    const mage = { agent: { ...WALKER, capabilities: ['teleport'] } };

    // Walk, approach, action, exit, entering, walk.
    expect(cost(world, ...ends, mage)).toBe(2 + 0.25 + 3 + 0.125 + 0.5 + 2);
    const { lease } = request(world, ...ends, mage);
    const { status, actions, foot } = follow(lease, at(0.5, 0.5));
    expect({ status, actions, cell: moon.grid.cellAt(foot) }).toEqual({
      status: 'arrived',
      actions: ['gate'],
      cell: at(2),
    });
    expect(request(world, ...ends).status).toBe('no-path');
    expect(request(world, ends[1], ends[0], mage).status).toBe('no-path');

    world.removeMap('moon');
    world.step();
    expect(lease.status).toBe('stale');
    world.commitMap(moon.builder.build(), moon.grid);
    world.step();
    expect(request(world, ...ends, mage).status).toBe('success');
  });

  it.each([
    ['its clearance', draw([['..t..']], { legend: { t: { media: ['solid'], heightClearance: 1 } } }), WALKER, 0],
    ['a blocked ceiling', draw(sideView('  #  ', '.....')), WALKER, 0],
    ['the walls of a flooded pipe', draw(sideView('~~#~~', '~~~~~', '~~#~~')), { ...WALKER, ...LIQUID }, 1],
  ])('a low tunnel refuses a tall body by %s', (_, tunnel, agent, z) => {
    const world = publish(tunnel);
    const statusFor = (height) => request(world, at(0, 0, z), at(4, 0, z), { agent: { ...agent, height } }).status;
    expect([1, 1.01].map(statusFor)).toEqual(['success', 'no-path']);
  });
});
