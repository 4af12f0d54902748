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
