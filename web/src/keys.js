// What a movie calls a key. Flash's codes are those of Windows, which follow the layout for Latin letters and common
// punctuation, and otherwise the key's place: so W is W on a Russian keyboard, and 1 is 1 on a French one.

const NAMED = /^(Backspace|Tab|Enter|Shift|Control|Alt|CapsLock|Escape|Page(Up|Down)|End|Home|Arrow\w+|Insert|Delete|F([1-9]|1[0-5]))$/;
/** On a Mac, Command does what Control does elsewhere. @type {Record<string, string>} */
const RENAMED = { " ": "Space", Meta: "Control", Clear: "Code12", Pause: "Code19", NumLock: "Code144", ScrollLock: "Code145" };
/** The characters of the codes from 96 on. */
const NUMERIC_PAD = "0123456789*+\r-./";

const UNSHIFTED = "1234567890`-=[]\\;',./";
const SHIFTED = '!@#$%^&*()~_+{}|:"<>?';
const PLACES = [
  ...[..."1234567890"].map((digit) => `Digit${digit}`),
  ...["Backquote", "Minus", "Equal", "BracketLeft", "BracketRight", "Backslash", "Semicolon", "Quote", "Comma", "Period", "Slash"],
];

/**
 * The key's name in an input file, if a movie knows it.
 * @param {Pick<KeyboardEvent, "key" | "code" | "shiftKey">} event
 * @returns {string | null}
 */
export function keyName({ key, code, shiftKey }) {
  if (NAMED.test(key)) return key;
  if (Object.hasOwn(RENAMED, key)) return RENAMED[key];
  const isCharacter = [...key].length === 1;
  if (!isCharacter && key !== "Dead") return null;
  const onPad = NUMERIC_PAD.indexOf(key === "," ? "." : key);
  if (code.startsWith("Numpad") && onPad >= 0) return `Code${96 + onPad}`;
  if (!code.startsWith("Digit") && /^[!-~]$/.test(key)) return key;

  const place = PLACES.indexOf(code);
  if (place >= 0) return (shiftKey ? SHIFTED : UNSHIFTED)[place];
  const letter = /^Key([A-Z])$/.exec(code)?.[1];
  if (letter) return key === key.toLowerCase() ? letter.toLowerCase() : letter;
  return isCharacter && key.trim() ? key : null;
}
