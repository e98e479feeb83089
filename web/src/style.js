// The look of the element's insides. A sheet that is made by script passes a strict Content-Security-Policy.

export const style = new CSSStyleSheet();
style.replaceSync(`
:host { display: inline-block; position: relative; min-width: 0; min-height: 0; contain: size layout paint; }
:host([hidden]), [hidden] { display: none !important; }
:host(:fullscreen) { background: black; }
* { box-sizing: border-box; }
.frame { position: absolute; inset: 0; font: 14px/1.4 system-ui, sans-serif; color: white; text-align: start; direction: ltr; container-type: inline-size; }
.stage, canvas { position: absolute; inset: 0; width: 100%; height: 100%; }
.stage { touch-action: manipulation; user-select: none; -webkit-user-select: none; -webkit-tap-highlight-color: transparent; }
.frame:focus-within .stage, :host(:fullscreen) .stage { touch-action: none; }
textarea { position: absolute; width: 1px; height: 16px; padding: 0; border: 0; opacity: 0; resize: none; font-size: 16px; pointer-events: none; }

button { border: 0; border-radius: 6px; padding: 4px 10px; background: #ffffff26; color: inherit; font: inherit; cursor: pointer; flex: none; }
button:hover { background: #ffffff40; }
:focus-visible { outline: 2px solid #8ab4ff; }
svg { display: block; width: 20px; height: 20px; fill: currentColor; }

.bar { position: absolute; inset: auto 0 0; height: 40px; display: flex; align-items: center; gap: 6px; padding: 0 6px; background: #14161bd9; opacity: 0; pointer-events: none; transition: opacity 0.15s; }
.bar.shown, .bar:has(:focus-visible) { opacity: 1; pointer-events: auto; }
.bar button { padding: 6px; background: none; }
.bar button:hover { background: #ffffff26; }
.bar input { margin: 0; min-width: 0; accent-color: #8ab4ff; cursor: pointer; }
.seek { flex: 1; }
.volume { width: 64px; }
.position { font-size: 12px; font-variant-numeric: tabular-nums; white-space: nowrap; }
.mute { margin-left: auto; }
.more { position: absolute; right: 6px; bottom: 46px; padding: 6px; background: #14161bb3; }
@container (max-width: 380px) { .volume, .position { display: none; } }

.cover { position: absolute; inset: 0; display: grid; align-content: safe center; justify-items: center; gap: 8px; padding: 12px; overflow: auto; background: #14161bf2; text-align: center; overflow-wrap: anywhere; }
.cover strong { font-size: 16px; }
.notices { position: absolute; inset: 6px 6px auto; display: grid; justify-items: start; gap: 4px; pointer-events: none; }
.notice { display: flex; align-items: center; gap: 8px; max-width: 100%; padding: 5px 10px; border-radius: 6px; background: #14161be6; font-size: 13px; overflow-wrap: anywhere; }
.notice button { pointer-events: auto; }
.warning { display: -webkit-box; -webkit-box-orient: vertical; -webkit-line-clamp: 3; overflow: hidden; }
`);
