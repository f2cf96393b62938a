/**
 * Describes the fields of one frame and types into them, for `form_tab.py`. It runs in an isolated world and
 * decides nothing. The script's value is the object at its end, whose methods take a field by its index.
 */

(() => {
  /** @typedef {HTMLInputElement | HTMLSelectElement | HTMLIFrameElement} Field */
  const FIELD =
    "select, iframe, input:is(:not([type]), [type=''], [type=text i], [type=tel i], [type=number i], [type=password i])";
  const LONGEST_TEXT = 200;
  const SMALLEST_SIDE = 5;

  /**
   * The fields and frames in document order, across open shadow roots.
   * @param {Document | ShadowRoot} root @returns {Generator<Field>}
   */
  function* fieldsIn(root) {
    for (const element of root.querySelectorAll("*")) {
      if (element.matches(FIELD)) yield/** @type {Field} */ (element);
      if (element.shadowRoot) yield* fieldsIn(element.shadowRoot);
    }
  }

  /** Joins texts into one short line. @param {(string | null | undefined)[]} texts */
  const joinedText = (texts) => texts.join(" ").replace(/\s+/g, " ").trim().slice(0, LONGEST_TEXT);

  /**
   * Whether a person can see the field. A `select` counts even if it is transparent or tiny, since shops often
   * draw their own list over it.
   * @param {Field} field
   */
  function isShown(field) {
    if (field instanceof HTMLSelectElement) return field.checkVisibility({ visibilityProperty: true });
    const box = field.getBoundingClientRect();
    return (
      field.checkVisibility({ visibilityProperty: true, opacityProperty: true }) &&
      field.getAttribute("aria-hidden") !== "true" &&
      Math.min(box.width, box.height) >= SMALLEST_SIDE &&
      Math.min(box.right + scrollX, box.bottom + scrollY) > -innerHeight
    );
  }

  /** The text of the field's labels and accessible name, or else its title. @param {Field} field */
  function labelOf(field) {
    const root = /** @type {Document} */ (field.getRootNode());
    const labelledBy = (field.getAttribute("aria-labelledby") ?? "")
      .split(/\s+/)
      .map((id) => root.getElementById(id));
    const labels = [...labelledBy, ...("labels" in field ? (field.labels ?? []) : [])];
    const captions = labels.map((label) => label?.textContent?.replace(field.textContent ?? "", ""));
    return joinedText([...captions, field.getAttribute("aria-label")]) || field.title;
  }

  /** The nearest text before the field, or "" if another field comes first. @param {Field} field */
  function textBefore(field) {
    for (let box = /** @type {Element | null} */ (field); box; box = box.parentElement) {
      for (let before = box.previousSibling; before; before = before.previousSibling) {
        if (before instanceof Element && (before.matches(FIELD) || before.querySelector(FIELD))) return "";
        // biome-ignore lint/performance/useDomNodeTextContent: hidden error messages are no caption.
        const text = before instanceof HTMLElement ? before.innerText : before instanceof Text && before.data;
        if (text && /\p{L}/u.test(text)) return joinedText([text.slice(-LONGEST_TEXT / 2)]);
      }
    }
    return "";
  }

  /** The element's data attributes and classes, as one line. @param {Element | null} element */
  function classesAndData(element) {
    const data = [...(element?.attributes ?? [])].filter(({ name }) => name.startsWith("data-"));
    return joinedText([...data.flatMap(({ name, value }) => [name, value.slice(0, 40)]), element?.className]);
  }

  /** The field as the domain's `Field` class takes it, which explains each key. @param {Field} field */
  function describe(field) {
    const isFrame = field instanceof HTMLIFrameElement;
    const isList = field instanceof HTMLSelectElement;
    const limit = Number(field.getAttribute("maxlength"));
    const shown = isShown(field);
    const enabled = !field.matches(":disabled, [readonly], [inert] *");
    return {
      kind: isFrame ? "frame" : isList ? "list" : "text",
      usable: shown && enabled,
      dormant: shown ? !enabled : isList && !!field.parentElement?.checkVisibility(),
      empty: isFrame || !field.value.trim(),
      autocomplete: field.getAttribute("autocomplete") ?? "",
      label: labelOf(field),
      placeholder: joinedText([field.getAttribute("placeholder")]),
      names: joinedText([field.name, field.id, isFrame ? field.parentElement?.id : ""]),
      marks: `${classesAndData(field)} ${isFrame ? classesAndData(field.parentElement) : ""}`,
      nearby: textBefore(field),
      max_length: limit > 0 ? limit : null,
      options: isList ? [...field.options].slice(0, 150).map(({ value, text }) => [value, text]) : [],
    };
  }

  const fields = [...fieldsIn(document)];

  /** The field at this index. It throws if the page has removed the field. @param {number} index */
  function connectedField(index) {
    if (!fields[index].isConnected) throw new Error("the field has left the page");
    return /** @type {HTMLInputElement} */ (fields[index]);
  }

  /** @param {number} index */
  const hasFocus = (index) =>
    /** @type {Document} */ (connectedField(index).getRootNode()).activeElement === fields[index];

  return {
    describe: () => fields.map(describe),
    element: (/** @type {number} */ index) => fields[index],
    read: (/** @type {number} */ index) => connectedField(index).value,
    leave: (/** @type {number} */ index) => connectedField(index).blur(),

    /**
     * Replaces the field's value. The focus is checked in the same task as the text is inserted, so no other
     * field can receive it.
     * @param {number} index @param {string} text
     */
    replace(index, text) {
      const field = connectedField(index);
      if (field instanceof HTMLSelectElement) {
        field.value = text;
        for (const type of ["input", "change"]) field.dispatchEvent(new Event(type, { bubbles: true }));
        return;
      }
      field.focus();
      field.select();
      if (hasFocus(index)) document.execCommand(text ? "insertText" : "delete", false, text);
    },

    /** Types one key, for input masks that listen to key events. @param {number} index @param {string} key */
    press(index, key) {
      const code = key.charCodeAt(0);
      const details = { key, keyCode: code, charCode: code, which: code, bubbles: true, cancelable: true };
      const fire = (/** @type {string} */ type) =>
        connectedField(index).dispatchEvent(new KeyboardEvent(type, details));
      if (fire("keydown") && fire("keypress") && hasFocus(index))
        document.execCommand("insertText", false, key);
      fire("keyup");
    },
  };
})();
