/** A QR code that came in a reply, as SVG. */

import { el } from "../../lib/dom.js";

/** @type {(svg: string | null, alt: string) => HTMLElement | null} */
export const qrImage = (svg, alt) =>
  svg ? el("img", { src: `data:image/svg+xml,${encodeURIComponent(svg)}`, alt }) : null;
