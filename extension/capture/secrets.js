/* exported Secrets */

/** Knows the fields whose values never leave the page: passwords, keys, card numbers and one-time codes. */
class Secrets {
  /** Written in place of such a value, so that the field does not seem empty. */
  static MARK = "(secret)";
  static #PURPOSE = /password|one-time-code|(^|\s)cc-/i;
  static #NAME =
    /passw|passcode|passphrase|pwd|secret|token|api.?key|card.?n|cc.?num|credit.?card|security.?code|(^|[^a-z])(pass|pin|t?otp|mfa|2fa|cv[cv]2?|csc|ssn|card)([^a-z]|$)/i;
  static #LABEL =
    /pass(word|code|phrase)|card n|one.?time|\b(otp|pin|2fa|cv[cv])\b|(verif|auth|secur|confirm|recover|backup|sms|digit)\w*.?code|パスワード|暗証|カード番号|ワンタイム|(認証|確認|セキュリティ)(コード|番号)/i;
  /** Only as a label's last words: "Token name" and "Max tokens" are settings. */
  static #KEY_LABEL = /(\b((api|access|private|secret|signing).?key|secret|token)|(API|アクセス|秘密)\s?(キー|鍵)|トークン|シークレット)[\s:：*]*$/i;
  /** For text that only stands near a field, or over a whole `textarea`, and so must name a secret and no more. */
  static #HEADING = /(^|[^a-z])(pass(word|wd|code|phrase)|(api|access|private|secret|signing).?key|secret|token)[\s:：*]*$|(パスワード|秘密鍵)[\s:：*]*$/i;
  static #LONGEST_HEADING = 60;
  /** Unlike a word, a name or a number, it cannot be on the page by chance. */
  static #KEY = /^(?!\w+:\/\/)(?=.*(?=[a-z]*\d)(?=\d*[a-z])[a-z\d]{16})[\w.~+/=:-]+$/i;
  static #LONGEST_KEY = 4096;
  static #DEEPEST_IN_ROW = 4;

  /** Whether it is such a field. @param {Element} field */
  static isIn(field) {
    if (field.localName === "option") {
      return Secrets.isIn(field.closest("select") ?? field.parentElement ?? document.documentElement);
    }
    if (/^(submit|button|reset|checkbox|radio)$/.test(field.type)) return false;
    const names = `${field.getAttribute("name")} ${field.getAttribute("id")} ${field.getAttribute("aria-label")}`;
    // A code is often typed into one box for each digit.
    const isCode = field.maxLength === 1 || (/^code$/i.test(field.name) && /^\d{4,8}$/.test(field.value));
    const labels = field.localName === "input" ? [names, field.placeholder, ...Secrets.#labels(field)] : [];
    return (
      isCode ||
      labels.some((label) => Secrets.#LABEL.test(label) || Secrets.#KEY_LABEL.test(label)) ||
      /^(password|hidden)$/.test(field.type) ||
      Secrets.#headings(field).some((text) => text?.length < Secrets.#LONGEST_HEADING && Secrets.#HEADING.test(text)) ||
      Secrets.#PURPOSE.test(field.getAttribute("autocomplete") ?? "") ||
      Secrets.#NAME.test(names.replace(/([a-z])([A-Z])/g, "$1 $2")) ||
      /^(\d[ -]?){13,19}$/.test(field.value) ||
      /disc|circle|square/.test(getComputedStyle(field).webkitTextSecurity)
    );
  }

  /** A page may repeat a secret field's key, as in a sample command.
   * @param {string} text @param {(Document | ShadowRoot)[]} roots @returns {string} without those keys */
  static withoutKeys(text, roots) {
    const holdsKey = (/** @type {HTMLInputElement} */ field) =>
      field.value.length <= Secrets.#LONGEST_KEY && Secrets.#KEY.test(field.value) && field.checkVisibility() && Secrets.isIn(field);
    const fields = roots.flatMap((root) => [...root.querySelectorAll("input, textarea")]).filter(holdsKey);
    return fields.reduce((rest, { value }) => rest.replaceAll(value, Secrets.MARK), text);
  }

  /** What else may name a field: its row's first cell, its column's header, the key of a key and value, or a plain box before it.
   * @param {Element} field @returns {(string | undefined)[]} */
  static #headings(field) {
    if (field.type !== "text" && field.type !== "textarea") return [];
    const cell = field.closest("td");
    const first = cell?.parentElement.firstElementChild;
    const header = cell?.closest("table")?.tHead?.rows[0]?.cells[cell.cellIndex] ?? Secrets.#cellAbove(field);
    let box = field;
    while (!box.previousElementSibling && box.parentElement && !box.parentElement.matches("td, form, body")) box = box.parentElement;
    const named = [first !== cell && first, header, !field.labels?.length && box.previousElementSibling].filter(Boolean);
    // Words that come with a field of their own are that field's.
    const words = (/** @type {Element} */ part) => {
      const other = part.matches("input") ? part : part.querySelector("input:not([type=hidden])");
      return other ? (other.type === "text" ? other.value : "") : part.textContent.trim();
    };
    return [...named.filter((part) => !part.control).map(words), ...Secrets.#labels(field).map((label) => label.trim())];
  }

  /** Where no `thead` names the columns, the first row of as many cells does, if it has no fields.
   * @param {Element} field @returns {Element | undefined} */
  static #cellAbove(field) {
    for (let cell = field, depth = 0; cell.parentElement?.parentElement && depth < Secrets.#DEEPEST_IN_ROW; depth++) {
      const row = cell.parentElement;
      for (const head of [row.parentElement.previousElementSibling, row.parentElement.firstElementChild].map(Undrawn.innermost)) {
        const isAlike = head?.childElementCount === row.childElementCount && row.childElementCount > 1;
        if (isAlike && !head.querySelector("input:not([type=checkbox]), textarea") && Secrets.#isOneLine(head)) {
          return head.children[[...row.children].indexOf(cell)];
        }
      }
      cell = row;
    }
    return undefined;
  }

  /** @param {Element} row */
  static #isOneLine({ firstElementChild, lastElementChild }) {
    return lastElementChild.getBoundingClientRect().top < firstElementChild.getBoundingClientRect().bottom;
  }

  /** With no label tied to it, a field goes by the one, or the heading cell, just before it.
   * @param {HTMLInputElement} field @returns {string[]} */
  static #labels(field) {
    const ids = field.getAttribute("aria-labelledby")?.split(/\s+/) ?? [];
    const tied = [...(field.labels ?? []), ...ids.map((id) => field.getRootNode().getElementById?.(id))].filter(Boolean);
    const before = [field, field.parentElement, field.closest("td, dd")]
      .map((node) => node?.previousElementSibling)
      .find((node) => node?.matches("label, th, dt") && !node.control);
    return (tied.length ? tied : [before]).map((label) => label?.textContent ?? "");
  }
}
