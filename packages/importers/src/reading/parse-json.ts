import JSON5 from 'json5';
import { malformed, messageOf } from '../import-error.js';

/** Parses JSON. The slower JSON5 is the second try: it takes comments and trailing commas, and says where it stops. */
export function parseJson(file: string, text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    try {
      return JSON5.parse(text);
    } catch (error) {
      const { lineNumber, columnNumber } = error as { lineNumber: number; columnNumber: number };
      const cause = messageOf(error).replace(/^JSON5: | at \d+:\d+$/g, '');
      const problem = cause === 'invalid end of input' ? 'the JSON is cut short' : `${cause} in the JSON`;
      throw malformed(file, `line ${lineNumber}, column ${columnNumber}`, problem);
    }
  }
}
