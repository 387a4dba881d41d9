/** Access to a tool's elements by `data-part`. Their markup is in overrides/widgets.html. */

export class Controls {
  /** @param {HTMLElement} root */
  constructor(root) {
    this.root = root;
  }

  /** @param {string} name */
  getPart(name) {
    return /** @type {HTMLElement} */ (this.root.querySelector(`[data-part="${name}"]`));
  }

  /** @param {string} name */
  getInput(name) {
    return /** @type {HTMLInputElement} */ (this.getPart(name));
  }

  /** @type {(name: string, listener: () => void) => void} */
  onClick(name, listener) {
    this.getPart(name).addEventListener("click", listener);
  }

  /**
   * Set the text of each named part. Unchanged text is skipped, or a screen reader repeats it.
   * @param {Record<string, string>} texts
   */
  setText(texts) {
    for (const [name, text] of Object.entries(texts)) {
      const part = this.getPart(name);
      if (part.textContent !== text) part.textContent = text;
    }
  }

  /** @param {Record<string, boolean>} visibility By part name. */
  setVisible(visibility) {
    for (const [name, isVisible] of Object.entries(visibility))
      this.getPart(name).hidden = !isVisible;
  }

  /**
   * Configure a range input, and return the function that sets its value and label.
   * @param {string} name
   * @param {number[]} range
   * @param {number} step
   * @param {(value: number) => void} onInput
   * @returns {(value: number, text: string) => void}
   */
  bindSlider(name, [min, max], step, onInput) {
    const input = Object.assign(this.getInput(name), {
      min: `${min}`,
      max: `${max}`,
      step: `${step}`,
    });
    input.addEventListener("input", () => onInput(input.valueAsNumber));
    return (value, text) => {
      input.value = `${value}`;
      input.ariaValueText = text;
      this.setText({ [`${name}-value`]: text });
    };
  }
}
