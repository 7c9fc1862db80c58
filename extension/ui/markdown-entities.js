/** Escapes and character references. The browser's own table is reached only by parsing HTML, which we never do. */

/** Runs of names whose characters follow one another, by the first one's code. Any other name stays as written. */
const RUNS = {
  0x22: "quot num dollar percnt amp apos lpar rpar ast plus comma",
  0x3a: "colon semi lt equals gt quest commat",
  0x5b: "lbrack bsol rbrack Hat lowbar grave",
  0x7b: "lbrace vert rbrace",
  0xa0: `nbsp iexcl cent pound curren yen brvbar sect uml copy ordf laquo not shy reg macr deg plusmn sup2 sup3 acute
    micro para middot cedil sup1 ordm raquo frac14 frac12 frac34 iquest Agrave Aacute Acirc Atilde Auml Aring AElig
    Ccedil Egrave Eacute Ecirc Euml Igrave Iacute Icirc Iuml ETH Ntilde Ograve Oacute Ocirc Otilde Ouml times Oslash
    Ugrave Uacute Ucirc Uuml Yacute THORN szlig agrave aacute acirc atilde auml aring aelig ccedil egrave eacute ecirc
    euml igrave iacute icirc iuml eth ntilde ograve oacute ocirc otilde ouml divide oslash ugrave uacute ucirc uuml
    yacute thorn yuml`,
  0x3b1: `alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi omicron pi rho sigmaf sigma tau
    upsilon phi chi psi omega`,
  0x2002: "ensp emsp",
  0x2009: "thinsp hairsp ZeroWidthSpace zwnj zwj lrm rlm hyphen",
  0x2013: "ndash mdash",
  0x2018: "lsquo rsquo sbquo",
  0x201c: "ldquo rdquo bdquo",
  0x2020: "dagger Dagger bull",
  0x2026: "hellip",
  0x2039: "lsaquo rsaquo",
  0x20ac: "euro",
  0x2122: "trade",
  0x2190: "larr uarr rarr darr harr",
  0x21d0: "lArr uArr rArr dArr hArr",
  0x2212: "minus",
  0x221e: "infin",
  0x2260: "ne equiv",
  0x2264: "le ge",
  0x2605: "starf star",
  0x2665: "hearts",
  0x2713: "check",
  0x2717: "cross",
};
const CODES = new Map(
  Object.entries(RUNS).flatMap(([first, names]) => names.split(/\s+/).map((name, at) => [name, Number(first) + at])),
);

export const ESCAPE = /\\(?<escaped>[!-/:-@[-`{-~])/;
export const ENTITY = /&(?<entity>#\d{1,7}|#[xX][\da-fA-F]{1,6}|[a-zA-Z]\w{1,20});/;
const EITHER = new RegExp(`${ESCAPE.source}|${ENTITY.source}`, "g");

/** @param {string} entity without its `&` and `;` */
export function characterOf(entity) {
  const code = entity[0] === "#" ? Number(`0${entity.slice(1)}`) : CODES.get(entity);
  if (code === undefined) return `&${entity};`;
  return code && code <= 0x10ffff ? String.fromCodePoint(code).toWellFormed() : "\ufffd";
}

/** @param {string} text */
export const unescaped = (text) => text.replace(EITHER, (_, escaped, entity) => escaped ?? characterOf(entity));
