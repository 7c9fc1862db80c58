/* exported Selectors */

/** Finds, from the page's style sheets, what could style two elements apart though their tags and classes agree. */
class Selectors {
  /** Each costs a pass over the document. With more, reading every element's style is quicker. */
  static #MOST_QUERIES = 300;
  /** Values that differ between elements that match the same rules. */
  static #VARYING = /attr\(|sibling-|random\(|\dcq/i;
  /** Only tags and classes, of an element and its ancestors. */
  static #PLAIN = /^(\\.|[\w\s.>*-])+$/;
  /** Declarations that may set a property of `Styles.#UNSET`. */
  static #EFFECT =
    /(^|; )(-webkit-)?(all|animation|backface|box-shadow|clip|contain|content-vis|filter|mask|opacity|overflow(?!-wrap)|position|scale|transform|translate|zoom)/;
  static #QUOTED = /"(?:\\.|[^"\\])*"|\\./g;

  /** Selectors that look at more than tags and classes. @type {Set<string>} */
  #particular = new Set([":active"]);
  /** Selectors whose elements may each have a style of their own. @type {Set<string>} */
  #singular = new Set();
  /** Selectors of the rules that have such a declaration. */
  #withEffects = new Set(["[style]", "[hidden]"]);
  #rulesLeft = document.all.length;

  /** @returns {?{marks: Map<Element, ?string>, withEffects: Set<Element>}} the particular selectors that each element
   *   matches, or null for one that is like no other; and the elements that may be clipped, moved, faded and so on.
   *   There is nothing if the sheets do not tell, as when one is another site's. */
  static survey() {
    const selectors = new Selectors();
    try {
      for (const sheet of [...document.styleSheets, ...document.adoptedStyleSheets]) selectors.#read(sheet, "", false);
      for (const element of document.querySelectorAll("[style]")) Selectors.#refuseVarying(element.getAttribute("style"));
      return selectors.#match();
    } catch {
      return null;
    }
  }

  /** @param {CSSStyleSheet | CSSGroupingRule} group @param {string} outer the selector that it is nested in
   * @param {boolean} isSingular whether it depends on the size of a container */
  #read({ cssRules }, outer, isSingular) {
    if ((this.#rulesLeft -= cssRules.length) < 0) throw new RangeError("more rules than elements");
    for (const rule of cssRules) {
      if (rule instanceof CSSStyleRule || (outer && rule.style)) {
        const nest = (/** @type {string} */ part) => (part === "&" ? `:is(${outer})` : part);
        const own = rule.selectorText ?? outer;
        const list = outer ? own.replace(new RegExp(`${Selectors.#QUOTED.source}|&`, "g"), nest) : own;
        const parts = Selectors.#split(list).filter((part) => !Selectors.#outline(part).includes("::"));
        const declarations = parts.length ? rule.style.cssText : "";
        Selectors.#refuseVarying(declarations);
        for (const part of parts) {
          if (Selectors.#EFFECT.test(declarations)) this.#withEffects.add(part);
          if (isSingular) this.#singular.add(part);
          else if (!Selectors.#PLAIN.test(part)) this.#particular.add(part);
        }
        if (rule.cssRules?.length) this.#read(rule, list, isSingular);
      } else if (rule instanceof CSSImportRule) {
        if (rule.styleSheet) this.#read(rule.styleSheet, "", isSingular);
      } else if (rule instanceof CSSConditionRule || rule instanceof CSSLayerBlockRule) {
        this.#read(rule, outer, isSingular || rule instanceof CSSContainerRule);
      } else if (!/^@(font-|layer|(-webkit-)?keyframes|page|property|counter-style|starting-style|view-)/.test(rule.cssText)) {
        throw new RangeError("a kind of rule whose reach is unknown, such as @scope");
      }
    }
  }

  #match() {
    const lists = new Set();
    for (const element of document.querySelectorAll("[class]")) lists.add(element.getAttribute("class"));
    const classes = new Set([...lists].join(" ").toLowerCase().split(/[ \t\n\f\r]+/));
    const mayMatch = (/** @type {string} */ selector) =>
      (Selectors.#outline(selector).match(/(?<=\.)[\w-]+(?=$|[ .:#[])/g) ?? []).every((name) => classes.has(name.toLowerCase()));
    const [particular, singular, withEffects] = [this.#particular, this.#singular, this.#withEffects].map((each) =>
      [...each].filter(mayMatch),
    );
    if (particular.length + singular.length > Selectors.#MOST_QUERIES) return null;
    const marks = new Map();
    particular.forEach((selector, index) => {
      for (const element of document.querySelectorAll(selector)) marks.set(element, `${marks.get(element) ?? ""}${index},`);
    });
    for (const selector of singular) for (const element of document.querySelectorAll(selector)) marks.set(element, null);
    for (const { effect } of document.getAnimations()) marks.set(effect?.target, null);
    return { marks, withEffects: new Set(document.querySelectorAll(withEffects.join())) };
  }

  /** @param {string} declarations */
  static #refuseVarying(declarations) {
    if (Selectors.#VARYING.test(declarations)) throw new RangeError("a value that depends on its element");
  }

  /** The parts of a list are matched apart, since each has its own weight in the cascade. @param {string} list */
  static #split(list) {
    let end = -1;
    return Selectors.#outline(list)
      .split(",")
      .map(({ length }) => list.slice(end + 1, (end += length + 1)).trimStart());
  }

  /** @param {string} selector @returns {string} as long, with what is quoted, escaped or in parentheses blanked out */
  static #outline(selector) {
    const blank = (/** @type {string} */ part) => "%".repeat(part.length);
    let outline = selector.replace(Selectors.#QUOTED, blank);
    while (/\([^()]*\)/.test(outline)) outline = outline.replace(/\([^()]*\)/g, blank);
    return outline;
  }
}
