import { type SchemaType, schema } from '@colyseus/schema';

export const Unit = schema({ x: 'float32', y: 'float32', status: 'string' });

/** What every client of a zone sees: each unit, by its player's name. */
export const ZoneState = schema({ units: { map: Unit } });
export type ZoneState = SchemaType<typeof ZoneState>;
