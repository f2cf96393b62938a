// Runs in an isolated world of one frame. It describes the frame's fields and types into them, and decides nothing.

(() => {
  /** @typedef {HTMLInputElement | HTMLSelectElement | HTMLIFrameElement} Field */
  const FIELD =
    "select, iframe, input:is(:not([type]), [type=''], [type=text i], [type=tel i], [type=number i], [type=password i])";
  const LONGEST_TEXT = 200;
  const SMALLEST_SIDE = 5;

  /** @param {Document | ShadowRoot} root @returns {Generator<Field>} */
  function* fieldsIn(root) {
    for (const element of root.querySelectorAll("*")) {
      if (element.matches(FIELD)) yield/** @type {Field} */ (element);
      if (element.shadowRoot) yield* fieldsIn(element.shadowRoot);
    }
  }

  /** @param {(string | null | undefined)[]} texts */
  const joined = (texts) => texts.join(" ").replace(/\s+/g, " ").trim().slice(0, LONGEST_TEXT);

  /** A styled list often keeps the real one transparent or tiny, so only its layout counts. @param {Field} field */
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

  /** @param {Field} field */
  function labelOf(field) {
    const root = /** @type {Document} */ (field.getRootNode());
    const named = (field.getAttribute("aria-labelledby") ?? "")
      .split(/\s+/)
      .map((id) => root.getElementById(id));
    const labels = [...named, ...("labels" in field ? (field.labels ?? []) : [])];
    const captions = labels.map((label) => label?.textContent?.replace(field.textContent ?? "", ""));
    return joined([...captions, field.getAttribute("aria-label")]) || field.title;
  }

  /** The text of the widest box around it that holds no field before it. @param {Field} field */
  function nearby(field) {
    for (let box = /** @type {Element | null} */ (field); box; box = box.parentElement) {
      for (let before = box.previousSibling; before; before = before.previousSibling) {
        if (before instanceof Element && (before.matches(FIELD) || before.querySelector(FIELD))) return "";
        // biome-ignore lint/performance/useDomNodeTextContent: hidden error messages are no caption.
        const text = before instanceof HTMLElement ? before.innerText : before instanceof Text && before.data;
        if (text && /\p{L}/u.test(text)) return joined([text.slice(-LONGEST_TEXT / 2)]);
      }
    }
    return "";
  }

  /** @param {Element | null} element */
  function marksOf(element) {
    const data = [...(element?.attributes ?? [])].filter(({ name }) => name.startsWith("data-"));
    return joined([...data.flatMap(({ name, value }) => [name, value.slice(0, 40)]), element?.className]);
  }

  /** @param {Field} field */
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
      placeholder: joined([field.getAttribute("placeholder")]),
      names: joined([field.name, field.id, isFrame ? field.parentElement?.id : ""]),
      marks: `${marksOf(field)} ${isFrame ? marksOf(field.parentElement) : ""}`,
      nearby: nearby(field),
      max_length: limit > 0 ? limit : null,
      options: isList ? [...field.options].slice(0, 150).map(({ value, text }) => [value, text]) : [],
    };
  }

  const fields = [...fieldsIn(document)];

  /** @param {number} place */
  function input(place) {
    if (!fields[place].isConnected) throw new Error("the field has left the page");
    return /** @type {HTMLInputElement} */ (fields[place]);
  }

  /** @param {number} place */
  const hasFocus = (place) =>
    /** @type {Document} */ (input(place).getRootNode()).activeElement === fields[place];

  return {
    describe: () => fields.map(describe),
    element: (/** @type {number} */ place) => fields[place],
    read: (/** @type {number} */ place) => input(place).value,
    leave: (/** @type {number} */ place) => input(place).blur(),

    /** The check of the focus and the insertion are one step, so no other field can get the text.
     * @param {number} place @param {string} text */
    replace(place, text) {
      const field = input(place);
      if (field instanceof HTMLSelectElement) {
        field.value = text;
        for (const type of ["input", "change"]) field.dispatchEvent(new Event(type, { bubbles: true }));
        return;
      }
      field.focus();
      field.select();
      if (hasFocus(place)) document.execCommand(text ? "insertText" : "delete", false, text);
    },

    /** For masks that listen to keys. @param {number} place @param {string} key */
    press(place, key) {
      const code = key.charCodeAt(0);
      const stroke = { key, keyCode: code, charCode: code, which: code, bubbles: true, cancelable: true };
      const fire = (/** @type {string} */ type) =>
        input(place).dispatchEvent(new KeyboardEvent(type, stroke));
      if (fire("keydown") && fire("keypress") && hasFocus(place))
        document.execCommand("insertText", false, key);
      fire("keyup");
    },
  };
})();
