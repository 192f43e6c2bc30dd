const ADLER_MODULUS = 65521;
const CRC_OF_BYTE = /* @__PURE__ */ Int32Array.from({ length: 256 }, (_, byte) => {
  let crc = byte;
  for (let bit = 0; bit < 8; bit++) crc = (crc >>> 1) ^ (crc & 1 ? 0xedb88320 : 0);
  return crc;
});

/** The checksum of PNG chunks and of gzip. */
export function crc32(bytes: Uint8Array): number {
  let crc = -1;
  for (let at = 0; at < bytes.length; at++) crc = CRC_OF_BYTE[(crc ^ bytes[at]) & 0xff] ^ (crc >>> 8);
  return ~crc >>> 0;
}

function adler32(bytes: Uint8Array): number {
  let sum = 1;
  let sumOfSums = 0;
  for (let at = 0; at < bytes.length; at++) {
    sum = (sum + bytes[at]) % ADLER_MODULUS;
    sumOfSums = (sumOfSums + sum) % ADLER_MODULUS;
  }
  return sumOfSums * 0x10000 + sum;
}

/** Whether zlib or gzip data carries the checksum of what it inflated to. Any other kind passes. */
export function matchesChecksum(packed: Uint8Array, inflated: Uint8Array): boolean {
  const magic = packed[0] * 256 + packed[1];
  const isGzip = magic === 0x1f8b;
  const isZlib = (magic & 0x8f00) === 0x0800 && magic % 31 === 0;
  if (!isGzip && !isZlib) return true;
  const checksum = isGzip ? crc32(inflated) : adler32(inflated);
  const view = new DataView(packed.buffer, packed.byteOffset, packed.length);
  // Some exporters write out a whole buffer, so padding may follow the checksum.
  for (let at = packed.length - 4; at >= 0; at--) if (view.getUint32(at, isGzip) === checksum) return true;
  return false;
}
