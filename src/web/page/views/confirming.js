const PATIENCE_MS = 4000;

/**
 * Makes a button ask before it acts: the first click arms it, and the style sheet shows its question.
 * @template {HTMLElement} T
 * @param {T} element
 * @param {() => void} act
 */
export function confirming(element, act) {
  let timer = 0;
  const disarm = () => element.classList.remove("armed");
  element.onblur = disarm;
  element.onclick = () => {
    clearTimeout(timer);
    if (element.classList.toggle("armed")) timer = setTimeout(disarm, PATIENCE_MS);
    else act();
  };
  return element;
}
