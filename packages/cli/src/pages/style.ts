/** CSS shared by all pages. Supports `prefers-color-scheme`. */
export const STYLE = `
:root {
  color-scheme: light dark;
  --page: #f6f7f9; --card: #fff; --text: #1b1f24; --muted: #59636e; --line: #d5dae0;
  --accent: #0b5cd5; --good: #16753a; --warn: #8a5a00; --bad: #c0262d;
}
@media (prefers-color-scheme: dark) {
  :root {
    --page: #0f1216; --card: #181d23; --text: #e8ecf1; --muted: #9aa5b1; --line: #333c47;
    --accent: #6cb0ff; --good: #56c97a; --warn: #e3b341; --bad: #ff8078;
  }
}
* { box-sizing: border-box; }
body { margin: 0; background: var(--page); color: var(--text); font: 1rem/1.5 system-ui, sans-serif; }
main { max-width: 60rem; margin: 0 auto; padding: clamp(0.75rem, 3vw, 2rem); overflow-wrap: anywhere; }
h1 { margin: 0; font-size: clamp(1.5rem, 5vw, 2rem); line-height: 1.2; }
h2 { margin: 0 0 0.75rem; font-size: 1.15rem; }
h3 { margin: 1rem 0 0.25rem; font-size: 1rem; }
p, ul, ol { margin: 0.5rem 0; }
ul, ol { padding-left: 1.25rem; }
a { color: var(--accent); }
section { margin-top: 1rem; padding: clamp(0.75rem, 3vw, 1.25rem); background: var(--card);
  border: 1px solid var(--line); border-radius: 0.5rem; }
code, pre { font: 0.875rem/1.45 ui-monospace, monospace; }
pre { margin: 0.5rem 0; padding: 0.75rem; background: var(--page); border-radius: 0.375rem; white-space: pre-wrap; }
summary { cursor: pointer; padding: 0.375rem 0; }
.scroll { overflow-x: auto; }
table { width: 100%; border-collapse: collapse; font-size: 0.9375rem; }
th, td { padding: 0.375rem 0.5rem; border-bottom: 1px solid var(--line); text-align: left; vertical-align: top;
  overflow-wrap: break-word; }
th { color: var(--muted); font-weight: 600; }
.number { text-align: right; white-space: nowrap; font-variant-numeric: tabular-nums; }
.figures { display: flex; flex-wrap: wrap; gap: 0.75rem 1rem; margin: 0; }
.figures > div { min-width: 8rem; }
.figures dt { color: var(--muted); font-size: 0.875rem; }
.figures dd { margin: 0; font-size: 1.25rem; font-weight: 600; }
.badge { display: inline-block; padding: 0 0.625rem; border: 1px solid; border-radius: 1rem; font-size: 0.875rem; }
.wrap { overflow-wrap: anywhere; }
.muted { color: var(--muted); }
.good { color: var(--good); }
.warn { color: var(--warn); }
.bad { color: var(--bad); }
svg { display: block; max-width: 100%; }
svg text { fill: var(--muted); font-size: 0.8125rem; }
`;
