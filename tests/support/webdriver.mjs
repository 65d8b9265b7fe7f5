// A minimal WebDriver client for the system's Firefox and WebKit. Playwright drives only its own builds of them.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { expect } from "@playwright/test";
import { installEnvironment } from "../../wasm/scripts/conda.ts";
import { locateProgram } from "../../wasm/scripts/programs.ts";

const pollTimeout = 120_000;

async function findFreePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

/** Each function starts a driver on `port`, and returns the capabilities to request from it. */
const driverLaunchers = {
  async firefox(spawnProcess, port) {
    const geckodriver = `${installEnvironment("geckodriver")}/bin/geckodriver`;
    spawnProcess(geckodriver, [`--port=${port}`, "--websocket-port=0"]);
    return { "moz:firefoxOptions": { binary: locateProgram("firefox"), args: ["-headless"] } };
  },
  async webkit(spawnProcess, port) {
    const xvfb = spawnProcess(locateProgram("xvfb"), "-displayfd 1 -screen 0 1280x900x24 -nolisten tcp".split(" "));
    const [displayNumber] = await once(xvfb.stdout, "data");
    const env = { DISPLAY: `:${String(displayNumber).trim()}`, NO_AT_BRIDGE: "1" };
    spawnProcess(locateProgram("webkit"), [`--port=${port}`], env);
    return {};
  },
};

/** Starts a session of `browserName`. Disposing of the result ends the session and its processes. */
export async function startWebDriver(browserName) {
  await using cleanup = new AsyncDisposableStack();
  const spawnProcess = (program, args, env) => {
    const child = spawn(program, args, { env: { ...process.env, ...env }, stdio: ["ignore", "pipe", "ignore"] });
    child.stdout.resume();
    return cleanup.adopt(child, () => child.kill());
  };
  const port = await findFreePort();
  const sendCommand = async (method, path, body) => {
    const response = await fetch(`http://127.0.0.1:${port}${path}`, {
      method,
      headers: { "content-type": "application/json" },
      body: JSON.stringify(body),
    });
    const { value } = await response.json();
    if (!response.ok) throw new Error(`${browserName}: ${method} ${path} failed: ${value.message}`);
    return value;
  };
  const alwaysMatch = await driverLaunchers[browserName](spawnProcess, port);
  await expect(() => sendCommand("GET", "/status")).toPass({ timeout: pollTimeout });
  const { sessionId } = await sendCommand("POST", "/session", { capabilities: { alwaysMatch } });
  const sessionPath = `/session/${sessionId}`;
  cleanup.defer(() => sendCommand("DELETE", sessionPath));
  return Object.assign(cleanup.move(), {
    navigateTo: (url) => sendCommand("POST", `${sessionPath}/url`, { url }),
    switchToChildFrame: () => sendCommand("POST", `${sessionPath}/frame`, { id: 0 }),
    /** Evaluates `expression` in the page until it is truthy, and returns its value. */
    async waitForValue(expression) {
      let value;
      await expect(async () => {
        value = await sendCommand("POST", `${sessionPath}/execute/sync`, { script: `return ${expression}`, args: [] });
        expect(value, expression).toBeTruthy();
      }).toPass({ timeout: pollTimeout });
      return value;
    },
  });
}
