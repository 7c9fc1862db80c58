/* exported Panels */

/** Recognises, by their structure, the closed parts of decks, carousels, tabs and accordions that have no ARIA. */
class Panels {
  /** Tabs, and the things that work as buttons. */
  static CONTROL =
    'button, summary, [role="button"], [role="tab"], [onclick], a:not([href]), a[href^="#"], a[href^="javascript:" i]';
  static #DECK_NAME = /slide|carousel|swiper|slick|\bdeck/i;
  /** Slides that need no control: keys turn those of reveal.js, and a timer those of Bootstrap. */
  static #TURNS_UNAIDED = ".reveal > .slides section:is(.past, .future), :is([data-bs-ride], [data-ride]) .carousel-item";
  static #MENU_NAME = /menu|drop-?down|pop(up|over)|tooltip|modal|dialog/i;
  static #FORWARD = /(^|[^a-z])next([^a-z]|$)|^\s*[›»→>❯]\s*$/i;
  static ACTION = /^\s*(save|cancel|submit|ok|close|delete|reset|apply|send|accept|reject|(sign|log) ?out)\s*$/i;
  /** A label that begins so, or ends so after "and", names a change, whatever the markup says. */
  static ACTS =
    /(^\W*|\b(and|&) )(delete|remove|discard|destroy|erase|reset|clear|save|submit|send|post|publish|reply|edit|add|create|new|buy|pay|order now|purchase|check ?out|confirm|approve|reject|accept|decline|merge|deploy|run|start|stop|restart|cancel|archive|revoke|enable|disable|mark|(un)?(subscribe|follow|install)|(sign|log) ?(in|out|up|off)|löschen|supprimer|eliminar|削除|删除)(?![a-z])/i;
  static #FOLD_CLASS = new RegExp(VOCABULARY.foldClass.join("|"), "i");
  static #LONGEST_LABEL = 200;
  /** How many levels above its panels a set's controls are looked for. */
  static #REACH = 3;

  /** Hidden slides of decks that have no controls. @type {Set<Element>} */
  stranded = new Set();
  /** For each parent, how its children of a kind take turns. @type {Map<Element, Map<string, {isSet: boolean, isSwitched: boolean}>>} */
  #sets = new Map();
  #shows;

  /** @param {(element: Element) => boolean} shows whether an element is shown, if only within something closed */
  constructor(shows) {
    this.#shows = shows;
  }

  /** @param {Element} element a hidden one */
  has(element) {
    if (!element.parentElement || !(element instanceof HTMLElement) || Panels.isMenu(element)) return false;
    return this.#takesTurns(element) || this.#followsToggle(element);
  }

  /** @param {Element} element */
  static isMenu(element) {
    return Panels.#MENU_NAME.test(element.getAttribute("class") ?? "");
  }

  /** Whether a click can be expected to do no more than show something. @param {Element} element */
  static isSafe(element) {
    const button = element.closest("button, input");
    if (button?.form && /submit|reset|image/.test(button.type)) return false;
    if (element.closest("label, [role=checkbox], [role=switch], [role=radio]") || Panels.leaves(element)) return false;
    // A question may well begin with such a word: "Delete a project: can it be undone?"
    const labels = [Panels.label(element), element.ariaLabel ?? "", element.title ?? ""];
    return !labels.some((label) => Panels.ACTS.test(label) && !/[?？]$/.test(label));
  }

  /** @param {Element} element */
  static label(element) {
    return (element.textContent.trim() || element.ariaLabel || "").replace(/\s+/g, " ");
  }

  /** @param {Element} element */
  static leaves(element) {
    const link = element.closest("a[href]") ?? element.querySelector(":scope > a[href]");
    return Boolean(link) && !/^(#(?![/!].)|javascript:|$)/i.test(link.getAttribute("href"));
  }

  /** Whether it is labelled, named or drawn as the way to what comes next. @param {Element} control */
  static leadsOn(control) {
    const { ariaLabel, title, textContent } = control;
    const names = [ariaLabel, title, control.getAttribute("class"), textContent.length < 20 && textContent];
    if (/^(go to )?(the )?last/i.test(ariaLabel || title) || control.matches('.last, [class*="jump"]')) return false;
    return names.some((name) => name && Panels.#FORWARD.test(name.replace(/([a-z])([A-Z])/g, "$1 $2")));
  }

  /** A carousel that loops keeps copies of its first and last slides. @param {Element} slide */
  static isCopy(slide) {
    const isMarked = (/** @type {Element} */ element) => /clone|duplicate/i.test(element.getAttribute("class") ?? "");
    const isOriginal = (/** @type {Element} */ other) => !isMarked(other) && other.textContent === slide.textContent;
    const isSlide = slide.parentElement && Panels.#isDeck(slide);
    return isSlide && isMarked(slide) && [...slide.parentElement.children].some(isOriginal);
  }

  /** Whether it is one of a set of which another shows, and something switches between them.
   * @param {Element} element */
  #takesTurns(element) {
    const parent = element.parentElement;
    if (!this.#sets.has(parent)) this.#sets.set(parent, new Map());
    const known = this.#sets.get(parent);
    // A lone class is often the state ("past", "future"), so a deck's slides need only share their tag.
    const isDeck = Panels.#isDeck(element);
    const name = isDeck ? "" : (element.classList[0] ?? "");
    const kind = `${element.localName} ${isDeck} ${name}`;
    if (!known.has(kind)) {
      const isAlike = (/** @type {Element} */ other) =>
        other.localName === element.localName &&
        other.role !== "tablist" &&
        (isDeck || other.role === "tabpanel" || (name ? other.classList.contains(name) : !other.classList.length));
      const set = [...parent.children].filter(isAlike);
      // Styles within a closed element are costly to compute, and a lone element is no set.
      const shown = set.length > 1 ? set.filter((other) => this.#shows(other) && getComputedStyle(other).opacity > 0) : [];
      // A stack of slides may itself be closed.
      const isSet = set.length > 1 && (shown.length > 0 || !parent.checkVisibility());
      known.set(kind, { isSet, isSwitched: isSet && (isDeck || shown.length === 1) && this.#hasSwitch(set) });
    }
    const { isSet, isSwitched } = known.get(kind);
    if (isSwitched || !isSet || !isDeck) return isSwitched;
    if (element.matches(Panels.#TURNS_UNAIDED) || Panels.#isOnTrack(element)) return true;
    this.stranded.add(element);
    return false;
  }

  /** Whether it is drawn side by side with a neighbour, so that a drag brings it into view. @param {Element} slide */
  static #isOnTrack(slide) {
    if (!slide.checkVisibility({ visibilityProperty: true, opacityProperty: true })) return false;
    const { width, height, top } = slide.getBoundingClientRect();
    const isLevel = (/** @type {?Element} */ other) => {
      const box = other?.getBoundingClientRect();
      return box && (Math.abs(box.top - top) < 2 || Math.abs(box.height - height) < 2) && Math.abs(box.width - width) < 2;
    };
    const isInFlow = !/absolute|fixed/.test(getComputedStyle(slide).position);
    return isInFlow && width > 1 && height > 1 && [slide.previousElementSibling, slide.nextElementSibling].some(isLevel);
  }

  /** @param {Element} slide */
  static #isDeck(slide) {
    const parent = slide.parentElement;
    const isStack = slide.localName === "section" && parent.localName === "section";
    const holder = isStack ? parent.parentElement : parent;
    const names = [slide.ariaRoleDescription, ...slide.classList, ...holder.classList];
    // "slide__notes" and "carousel-caption" are parts of a slide, and "slide-in" is an effect.
    const isDeckName = (/** @type {?string} */ name) =>
      Panels.#DECK_NAME.test(name ?? "") && /(slides?|slider|deck|carousel|track|wrapper|inner|list|item|cell)$/i.test(name);
    if (!names.some(isDeckName)) return false;
    // The children of a slide are its content.
    return ![...holder.classList].some((name) => /(slide|item|cell)$/i.test(name));
  }

  /** Whether a "next" button stands near the panels, or a row of controls with one for each. @param {Element[]} panels */
  #hasSwitch(panels) {
    const isOutside = (/** @type {Element} */ other) => !panels.some((panel) => panel.contains(other));
    // A stepper draws lines between its controls.
    const isRow = (/** @type {Element} */ { children }) =>
      [[...children], [...children].filter((child) => child.textContent.trim())].some(
        (controls) => controls.length === panels.length && controls.every((control) => this.#isToggle(control)),
      );
    let branch = panels[0];
    for (let level = 0; level < Panels.#REACH && branch.parentElement && branch !== document.body; level++) {
      const near = [...branch.parentElement.children].filter((other) => other !== branch).slice(0, 60);
      const bars = near.filter((other) => other.textContent.length < panels.length * 60 && isOutside(other));
      // A form's buttons may be as many as its messages, and switch nothing.
      const acts = (/** @type {Element} */ bar) => [bar, ...bar.children].some((part) => part.role !== "tab" && Panels.ACTION.test(part.textContent));
      const parts = bars.flatMap((bar) => [bar, ...bar.querySelectorAll("*")]);
      if (parts.some((part) => (isRow(part) && !acts(part)) || (part.matches(Panels.CONTROL) && Panels.leadsOn(part)))) return true;
      if (bars.filter((bar) => bar.matches(Panels.CONTROL) && this.#shows(bar) && !acts(bar)).length === panels.length) return true;
      const tabs = parts.filter(({ role }) => role === "tab");
      if (tabs.length >= panels.length && panels.some(({ role }) => role === "tabpanel")) return true;
      branch = branch.parentElement;
    }
    return false;
  }

  /** A section of an accordion, a folded callout or a footnote: in the flow, just after what opens it.
   * @param {Element} panel */
  #followsToggle(panel) {
    const { previousElementSibling: toggle, parentElement: parent } = panel;
    if ([...panel.classList].some((name) => Panels.#FOLD_CLASS.test(name))) {
      return Boolean((toggle ?? panel.previousSibling)?.textContent.trim());
    }
    if (!toggle?.textContent.trim() || !this.#isToggle(toggle) || Panels.isMenu(parent)) return false;
    if (/absolute|fixed/.test(getComputedStyle(panel).position) || panel.matches("form, :has(input, select, textarea)")) {
      return false;
    }
    const links = [...panel.querySelectorAll("a, button")].reduce((sum, link) => sum + link.textContent.trim().length, 0);
    if (links * 2 >= panel.textContent.replace(/\s+/g, " ").trim().length) return false;
    // After a lone button, hidden text is as often a message that waits for its moment ("Saved").
    const isAlike = (/** @type {?Element} */ one, /** @type {Element} */ other) =>
      one?.localName === other.localName && one.classList[0] === other.classList[0];
    const others = [
      panel.nextElementSibling,
      toggle.previousElementSibling?.previousElementSibling,
      ...[parent.previousElementSibling, parent.nextElementSibling].flatMap((item) => [...(item?.children ?? [])].slice(0, 4)),
    ];
    const isAction = toggle.matches("button, a, [role=button]") && !/[?？]\s*$/.test(toggle.textContent);
    return (
      others.some((other) => isAlike(other, toggle) && isAlike(other.nextElementSibling, panel)) &&
      (!isAction || panel.textContent.trim().length > 40)
    );
  }

  /** Whether it is a short label that invites a click, or wraps one. @param {Element} element */
  #isToggle(element) {
    if (element.textContent.trim().length > Panels.#LONGEST_LABEL || !this.#shows(element)) return false;
    if (element.matches("[aria-haspopup], :has(a[href]:not([href^='#'], [href^='javascript:' i]))")) return false;
    const invites = (/** @type {?Element} */ part) =>
      part?.matches(`${Panels.CONTROL}, [tabindex="0"]`) ||
      (part && !part.closest("a[href], label") && getComputedStyle(part).cursor === "pointer");
    return invites(element) || (element.childElementCount === 1 && invites(element.firstElementChild));
  }
}
