// Calls to the server. Their addresses are relative, so each carries the token in the page's own path.

async function call(address, options) {
  let response;
  try {
    response = await fetch(address, options);
  } catch {
    throw new Error('Dreamlog does not answer. Start `dreamlog ui` again, and open the address that it prints.');
  }
  if (response.status === 403) {
    throw new Error(await response.text());
  }
  const body = await response.json();
  if (!response.ok) {
    throw new Error(body.error);
  }
  return body;
}

export const get = (name, parameters = {}) => call(`api/${name}?${new URLSearchParams(parameters)}`);

/** Has Hermes started ahead of an answer. If that fails, the answer will say why. */
export const prepare = () => post('prepare', {}).catch(() => null);

export const post = (name, parameters) => call(`api/${name}`, { method: 'POST', body: new URLSearchParams(parameters) });
