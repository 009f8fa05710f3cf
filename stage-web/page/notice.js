// What covers the canvas while the game is not running. All of it is set as text, never as markup.

/** @typedef {"loading" | "running" | "interrupted" | "ended" | "failed"} State */

export class Notice {
  #box = document.createElement("div");
  #bar = document.createElement("progress");
  #element;

  /** @param {HTMLElement} element holds the canvas */
  constructor(element) {
    this.#element = element;
    this.#box.className = "stage-notice";
    element.querySelector(".stage-fallback")?.remove();
    element.append(this.#box);
    this.#bar.setAttribute("aria-label", "Loading");
    this.#set("loading", [withText("h1", "Loading"), this.#bar]);
  }

  /** @param {number} share from 0 to 1 */
  progress(share) {
    this.#bar.value = share;
  }

  hide() {
    this.#set("running", []);
  }

  /**
   * @param {State} state
   * @param {string} heading
   * @param {string} text
   */
  show(state, heading, text) {
    const again = withText("button", "Start again");
    again.addEventListener("click", () => location.reload());
    const parts = [withText("h1", heading), withText("pre", text), again];
    this.#set(state, parts.filter((part) => part.textContent));
  }

  /**
   * @param {State} state
   * @param {HTMLElement[]} children
   */
  #set(state, children) {
    this.#element.dataset.state = state;
    this.#box.setAttribute("role", state === "failed" ? "alert" : "status");
    this.#box.replaceChildren(...children);
    this.#box.hidden = children.length === 0;
  }
}

/**
 * @param {string} tag
 * @param {string} text
 */
function withText(tag, text) {
  const element = document.createElement(tag);
  element.textContent = text;
  return element;
}
