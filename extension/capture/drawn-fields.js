/* exported DrawnFields */

/** Design systems hide a check box, radio button or slider, and draw their own in its place. Only the hidden one
 * says what the drawing shows. It is written as a state or a number, so no hidden words get in by it. */
class DrawnFields {
  static #FIELD = "input:is([type=checkbox], [type=radio], [type=range]), [role=switch][aria-checked]";
  static #OPENS_SOMETHING = "[role=button], [aria-haspopup], [aria-expanded]";
  static #STATES_ITSELF = "[role][aria-checked], [aria-valuenow]";
  static #MOST_SIBLINGS = 8;

  /** @param {Element} hidden an element that is out of sight, in a parent that is not
   * @returns {string} the markup of the field that it is or wraps, or "" */
  static markup(hidden) {
    const field = DrawnFields.#fieldOf(hidden);
    if (!field || field.matches(DrawnFields.#OPENS_SOMETHING) || !DrawnFields.#isDrawn(field, hidden)) return "";
    if (field.type === "range") return Secrets.isIn(field) ? "" : `<input type="range" value="${Number(field.value)}">`;
    // A rating is a row of radio buttons, of which only the chosen number matters.
    if (field.type === "radio" && /^[\d.]*$/.test(field.value) && field.closest('[class*="rating" i], [class*="stars" i]')) {
      return field.checked && field.value ? `<span>${Number(field.value)} stars</span>` : "";
    }
    if (field.localName !== "input") return DrawnFields.#box(field);
    const names = ["type", "role", "id", "name", "class"].map((name) => Markup.attribute(name, field.getAttribute(name) ?? ""));
    return `<input${names.join("")}${Markup.fieldState(field)}>`;
  }

  /** A web component may tell its role and state to the browser alone, where no script can read them.
   * @param {Element} host @param {ShadowRoot} root @returns {string} attributes, if it is known to be checked */
  static stateOf(host, root) {
    if (!/-(radio|checkbox|switch)$/.test(host.localName) || host.role || root.querySelector("input, [aria-checked]")) return "";
    return host.matches(":state(checked)") || root.querySelector(".checked") ? ' role="checkbox" aria-checked="true"' : "";
  }

  /** A cell may be a bare tick or cross, and tell which by an attribute. @param {Element} element */
  static inCell(element) {
    if (!/^(true|false)$/.test(element.ariaChecked) || !element.matches("td, [role=gridcell], [role=cell]")) return "";
    return element.textContent.trim() || element.querySelector("input, [role]") ? "" : DrawnFields.#box(element);
  }

  /** @param {Element} element */
  static #box({ ariaChecked }) {
    return `<input type="checkbox"${ariaChecked === "true" ? " checked" : ""}>`;
  }

  /** @param {Element} hidden @returns {?Element} */
  static #fieldOf(hidden) {
    if (hidden.matches(DrawnFields.#FIELD)) return hidden;
    const only = hidden.childNodes.length === 1 && hidden.firstElementChild;
    return only && only.matches(DrawnFields.#FIELD) ? only : null;
  }

  /** Whether something in sight stands for it, and does not tell its state already.
   * @param {Element} field @param {Element} hidden */
  static #isDrawn(field, hidden) {
    const holder = hidden.parentElement ?? hidden.getRootNode().host;
    const near = hidden.parentNode.childElementCount > DrawnFields.#MOST_SIBLINGS ? [] : [...hidden.parentNode.children];
    const tells = (/** @type {Element} */ other) => other !== hidden && other.localName !== "input" && other.matches(DrawnFields.#STATES_ITSELF);
    if ([holder, ...near].some(tells) || holder.closest(DrawnFields.#STATES_ITSELF)) return false;
    if (field.checkVisibility()) return true;
    // One that is not even laid out can be set only through a label.
    const label = field.closest("label") ?? [hidden.nextElementSibling, hidden.previousElementSibling].find((other) => other?.htmlFor === field.id);
    return Boolean(label) && (label.contains(field) || label.checkVisibility());
  }
}
