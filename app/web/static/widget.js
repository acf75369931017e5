// The script that a site includes: a button, and the chat in a frame of the service's own origin.
// Neither side can restyle the other, and the browser shows the frame on allowed origins only.

(() => {
  const { src, dataset: options } = document.currentScript;
  if (window.Handrail) return;

  const PATIENCE_SECONDS = 10;
  const PHONE = "(max-width: 600px), (max-height: 480px)";
  // In pixels, since a site may set any size for `rem`. Only `!important` beats a site's rules on the host.
  const STYLE = `
    :host { all: initial !important }
    [hidden] { display: none !important }
    button, dialog { position: fixed; z-index: 2147483000; box-sizing: border-box; margin: 0; padding: 0; border: 0 }
    button {
      inset: auto 20px max(20px, env(safe-area-inset-bottom)) auto; display: grid; place-items: center;
      width: 56px; height: 56px; border-radius: 50%; background: #0f6b5f; color: #fff;
      box-shadow: 0 4px 16px #0004; cursor: pointer;
    }
    button:focus-visible { outline: 3px solid #0f6b5f; outline-offset: 2px; box-shadow: 0 0 0 7px #fff }
    svg { width: 26px; fill: none; stroke: currentColor; stroke-width: 1.9; stroke-linejoin: round }
    b {
      position: absolute; inset: -4px -4px auto auto; min-width: 12px; padding: 0 5px; border-radius: 11px;
      background: #b0211b; font: 700 13px/22px sans-serif;
    }
    p { position: fixed; top: 0; width: 1px; height: 1px; overflow: hidden; clip-path: inset(50%) }
    dialog {
      inset: auto 20px 88px auto; width: 400px; height: min(660px, 100dvh - 108px); max-width: none;
      max-height: none; overflow: hidden; border-radius: 16px; box-shadow: 0 0 0 1px #8884, 0 12px 40px #0004;
    }
    dialog:modal { inset: var(--top, 0) 0 auto; width: 100%; height: var(--height, 100dvh); border-radius: 0 }
    iframe { display: block; width: 100%; height: 100%; border: 0; color-scheme: light dark }
    @media print { button, dialog { display: none } }
  `;

  const address = new URL("../widget", src);
  const language = options.language || document.documentElement.lang || navigator.language;
  address.search = new URLSearchParams({
    language,
    assistant: options.assistant ?? "",
    theme: options.theme ?? "",
  });

  const host = document.createElement("handrail-chat");
  const root = host.attachShadow({ mode: "open" });
  const add = (parent, tag, properties) =>
    parent.appendChild(Object.assign(document.createElement(tag), properties));
  const launcher = add(root, "button", { hidden: true, onclick: () => show(!panel.open) });
  const [svg, path] = ["svg", "path"].map((tag) =>
    document.createElementNS("http://www.w3.org/2000/svg", tag),
  );
  svg.setAttribute("viewBox", "0 0 24 24");
  path.setAttribute("d", "M4 4.5h16v12H10l-4.5 4v-4H4z");
  launcher.appendChild(svg).append(path);
  const count = add(launcher, "b", { hidden: true });
  const news = add(root, "p", { role: "status" });
  const panel = add(root, "dialog", { oncancel: () => show(false) });
  const frame = add(panel, "iframe", {
    src: address,
    onload: () => setTimeout(complain, PATIENCE_SECONDS * 1000),
  });
  // A constructed sheet needs no 'unsafe-inline' in the site's own policy.
  root.adoptedStyleSheets = [new CSSStyleSheet()];
  root.adoptedStyleSheets[0].replaceSync(STYLE);

  const phone = matchMedia(PHONE);
  const tell = (message) => frame.contentWindow?.postMessage(message, address.origin);
  const fromSite = options.tokenUrl ? fetchToken : options.token;
  let [source, wanted] = [fromSite, false];

  /** Read or write what the tab remembers from page to page. Where storage is off, it remembers nothing. */
  function remembered(name, value) {
    try {
      if (value === undefined) return JSON.parse(sessionStorage.getItem(`handrail/${name}`));
      sessionStorage.setItem(`handrail/${name}`, JSON.stringify(value));
    } catch {}
  }

  async function fetchToken() {
    const asked = {
      credentials: "include",
      cache: "no-store",
      signal: AbortSignal.timeout(PATIENCE_SECONDS * 1000),
    };
    const response = await fetch(options.tokenUrl, asked);
    if (
      [401, 403].includes(response.status) ||
      (response.redirected && /html/.test(response.headers.get("Content-Type")))
    )
      return null;
    if (!response.ok) throw new Error(`${options.tokenUrl} answered ${response.status}.`);
    const text = (await response.text()).trim();
    const body = /^[{"]|^null$/.test(text) ? JSON.parse(text) : text;
    return typeof body === "string" ? body : (body?.token ?? body?.access_token);
  }

  async function giveToken() {
    try {
      const token = (typeof source === "function" ? await source() : source) || null;
      if (token && !/^[\w.-]+$/.test(token)) throw new Error("What the site gave is not a JWT.");
      tell({ type: "token", token, stored: remembered("chat") });
    } catch (error) {
      console.error("Handrail could not get a token.", error);
      tell({ type: "token", failed: true });
    }
  }

  /** On a phone the chat covers the page, so it is modal. Anywhere else the page stays usable. */
  function show(open, { focus = true } = {}) {
    wanted = open;
    if (launcher.hidden) return;
    const [before, within] = [document.activeElement, root.activeElement === frame];
    panel.close();
    if (open && phone.matches) panel.showModal();
    else panel.open = open;
    launcher.ariaExpanded = open;
    remembered("open", open);
    if (open && focus) frame.focus();
    else if (within && before === host) launcher.focus();
    tell({ type: "shown", open, focus });
  }

  function complain() {
    if (launcher.hidden)
      console.error(`Handrail's chat did not load. Is ${location.origin} in HANDRAIL_CORS_ORIGINS?`);
  }

  const heard = {
    ready({ title }) {
      frame.title = panel.ariaLabel = title;
      launcher.hidden = false;
      const asked = wanted && !panel.open;
      show(wanted || Boolean(remembered("open") && !phone.matches), { focus: asked });
    },
    label({ label, unread }) {
      launcher.ariaLabel = launcher.title = label;
      [count.hidden, count.textContent, news.textContent] = [!unread, unread, unread ? label : ""];
    },
    token: giveToken,
    store: ({ user, values }) => source && remembered("chat", { user, values }),
    close: () => show(false),
  };
  addEventListener("message", ({ source: sender, origin, data }) => {
    if (sender === frame.contentWindow && origin === address.origin) heard[data.type]?.(data);
  });
  phone.addEventListener("change", () => panel.open && show(true, { focus: false }));
  // A phone's keyboard covers the page without resizing it, and would hide the box that is typed in.
  for (const name of ["resize", "scroll"])
    visualViewport.addEventListener(name, () => {
      panel.style.setProperty("--height", `${visualViewport.height * visualViewport.scale}px`);
      panel.style.setProperty("--top", `${visualViewport.scale > 1 ? 0 : visualViewport.offsetTop}px`);
    });

  window.Handrail = {
    open: () => show(true),
    close: () => show(false),
    /** Takes a token, or a function that gives one whenever it is needed. By default, what the tag names. */
    signIn(given = fromSite) {
      source = given;
      if (!launcher.hidden) tell({ type: "signIn" });
    },
    signOut() {
      source = null;
      remembered("chat", null);
      if (!launcher.hidden) tell({ type: "signOut" });
    },
  };

  // Beside the body, which a site may transform or replace.
  const attach = () => document.documentElement.append(host);
  if (document.readyState === "loading") addEventListener("DOMContentLoaded", attach);
  else attach();
})();
