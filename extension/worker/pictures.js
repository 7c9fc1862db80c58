/** Scales pictures to what a model takes in. It happens here, since Python's standard library decodes no image. */

import { toBase64 } from "./fetch.js";

/** Models scale down anything larger, so more would only cost room. */
const LONGEST_SIDE = 1568;
const MOST_PIXELS = 1_150_000;
/** A third of what a reply may hold. */
const MOST_BYTES = 200_000;
/** The base 64 of the first bytes of PNG, JPEG, GIF and WebP. */
const IMAGE_START = /^(iVBORw0K|\/9j\/|R0lGOD|UklGR)/;

/** @typedef {{label: string, base64?: string, type?: string, width?: number, height?: number}} Picture
 *   with the size that it had before scaling; only a label if it could not be had */
/** @typedef {import("./fetch.js").PageResponse} PageResponse */

/** Adds `pictures`: the image that the response is, or the drawings of its page.
 * @param {PageResponse & {drawings?: {label: string, png?: string}[]}} response @returns {Promise<PageResponse>} */
export async function withPictures({ drawings = [], ...response }) {
  const { base64 = "", headers } = response;
  const isImage = base64 && (IMAGE_START.test(base64) || /^image\/(?!svg)/i.test(headers["content-type"] ?? ""));
  const pictures = [];
  for (const { label, png } of isImage ? [{ label: "", png: base64 }] : drawings) {
    pictures.push({ label, ...(png && (await scaled(png).catch(() => null))) });
  }
  return pictures.length ? { ...response, pictures } : response;
}

/** PNG keeps text sharp, so JPEG is for what is too large as that. @param {string} base64 */
async function scaled(base64) {
  const binary = atob(base64);
  const bytes = new Uint8Array(binary.length).map((_, index) => binary.charCodeAt(index));
  const image = await createImageBitmap(new Blob([bytes]));
  const { width, height } = image;
  let scale = Math.min(1, LONGEST_SIDE / Math.max(width, height), Math.sqrt(MOST_PIXELS / (width * height)));
  for (; ; scale *= 0.75) {
    const canvas = new OffscreenCanvas(Math.max(1, width * scale), Math.max(1, height * scale));
    const pen = canvas.getContext("2d", { willReadFrequently: true });
    // Clients show what is transparent as black, which hides dark lines.
    Object.assign(pen, { fillStyle: "white", imageSmoothingQuality: "high" });
    pen.fillRect(0, 0, canvas.width, canvas.height);
    pen.drawImage(image, 0, 0, canvas.width, canvas.height);
    for (const type of ["image/png", "image/jpeg"]) {
      const blob = await canvas.convertToBlob({ type, quality: 0.75 });
      if (blob.size > MOST_BYTES) continue;
      image.close();
      return { base64: await toBase64(blob), type, width, height };
    }
  }
}
