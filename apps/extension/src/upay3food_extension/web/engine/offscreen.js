// Holds the thread that runs Python. A service worker can start no thread, and Chrome stops it too soon.

(() => {
  const python = new Worker("python.js", { type: "module" });
  /** Each request gets one reply, in order. @type {chrome.runtime.Port[]} */
  const askers = [];

  chrome.runtime.onConnect.addListener((port) => {
    // A content script could open a port too, and may not ask about anything but its own page.
    if (port.name !== "engine" || !port.sender?.url?.startsWith(`${location.origin}/`)) return;
    port.onMessage.addListener((request) => {
      askers.push(port);
      python.postMessage(request);
    });
  });

  python.addEventListener("message", ({ data }) => {
    try {
      askers.shift()?.postMessage(data);
    } catch {
      // The service worker that asked has been stopped, and its successor will ask again.
    }
  });
  // Closing ends every port, and the next question starts the engine anew.
  python.addEventListener("error", () => close());
})();
