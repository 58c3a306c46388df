// Playwright drives only its own builds of Firefox and WebKit, so the ordinary ones are driven through WebDriver.

export interface DrivenBrowser {
  /** A WebDriver command, by its path within the session. */
  send(path: string, body?: object): Promise<unknown>;
  close(): Promise<void>;
}

/** `stop` ends the driver, once the session is over or could not begin. */
export async function openSession(origin: string, options: object, stop: () => void): Promise<DrivenBrowser> {
  const request = async (method: string, path: string, body?: object) => {
    const response = await fetch(origin + path, {
      method,
      headers: { "content-type": "application/json" },
      body: body && JSON.stringify(body),
    });
    const { value } = await response.json();
    if (value?.error) throw new Error(`${path}: ${value.error}: ${value.message}`);
    return value;
  };
  try {
    const alwaysMatch = { ...options, timeouts: { script: 120_000 } };
    const { sessionId } = await request("POST", "/session", { capabilities: { alwaysMatch } });
    return {
      send: (path, body = {}) => request("POST", `/session/${sessionId}${path}`, body),
      close: () => request("DELETE", `/session/${sessionId}`).finally(stop),
    };
  } catch (error) {
    stop();
    throw error;
  }
}
