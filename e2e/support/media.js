import { crc32, deflateSync } from "node:zlib";

/** A PNG of noise that its name decides, as a file to choose. It takes about three bytes a pixel. */
export function image(name, side = 8) {
  const chunk = (type, data) => {
    const body = Buffer.concat([Buffer.from(type), data]);
    const ends = Buffer.alloc(8);
    ends.writeUInt32BE(data.length);
    ends.writeUInt32BE(crc32(body), 4);
    return Buffer.concat([ends.subarray(0, 4), body, ends.subarray(4)]);
  };
  const header = Buffer.from([0, 0, side >> 8, side, 0, 0, side >> 8, side, 8, 2, 0, 0, 0]);
  const rows = Buffer.alloc(side * (1 + 3 * side));
  for (let i = 0; i < rows.length; i++) rows[i] = i % (1 + 3 * side) && crc32(name + i);
  const parts = [chunk("IHDR", header), chunk("IDAT", deflateSync(rows, { level: 0 })), chunk("IEND", Buffer.alloc(0))];
  return { name, mimeType: "image/png", buffer: Buffer.concat([Buffer.from("89504e470d0a1a0a", "hex"), ...parts]) };
}

/** A WAV file of that many seconds: 8 kHz, 8 bits, one channel. */
export function silence(seconds) {
  const samples = 8000 * seconds;
  const file = Buffer.alloc(44 + samples, 128);
  file.write("RIFF....WAVEfmt ");
  file.writeUInt32LE(36 + samples, 4);
  for (const [i, value] of [16, 0x10001, 8000, 8000, 0x80001].entries()) file.writeUInt32LE(value, 16 + 4 * i);
  file.write("data", 36);
  file.writeUInt32LE(samples, 40);
  return file;
}
